package io.dataxhive.hive;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.dataxhive.api.options.Options;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Fails the build where a package uses one that is not below it. */
class LayersTest {
  private static final String ROOT = "io.dataxhive.";

  /** From the bottom up. A package may use those on earlier lines, and no other. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("formats.hadoop", "formats.schema"),
          List.of("formats.convert"),
          List.of("formats.codec"),
          List.of("formats.orc", "formats.parquet", "formats.text"),
          List.of("formats.write"),
          List.of("hive.commit", "hive.metastore"),
          List.of("hive.acid", "hive.directory"),
          List.of("hive.read"),
          List.of("hive.merge"),
          List.of("hive.load"),
          List.of("hive.catalog", "hive.distributed"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/formats/Test"))
          .importPackages(ROOT + "formats", ROOT + "hive");

  private static String[] getPackages(List<List<String>> layers) {
    return layers.stream().flatMap(List::stream).map(ROOT::concat).toArray(String[]::new);
  }

  @Test
  void everyPackageIsInALayer() {
    classes().should().resideInAnyPackage(getPackages(LAYERS)).check(CLASSES);
  }

  @Test
  void packagesUseOnlyLowerLayers() {
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      for (String own : getPackages(LAYERS.subList(layer, layer + 1))) {
        noClasses()
            .that()
            .resideInAPackage(own)
            .should()
            .dependOnClassesThat(
                resideInAnyPackage(getPackages(LAYERS.subList(layer, LAYERS.size())))
                    .and(resideOutsideOfPackage(own)))
            .check(CLASSES);
      }
    }
  }

  @Test
  void onlyEntryPointsReadRawOptions() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + "hive.catalog", ROOT + "hive.distributed")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(Options.class)
        .check(CLASSES);
  }

  @Test
  void everyPackageIsDocumented() {
    for (String name : getPackages(LAYERS)) {
      String module = name.startsWith(ROOT + "formats") ? "../../formats" : ".";
      assertThat(Path.of(module, "src/main/java", name.replace('.', '/'), "package-info.java"))
          .content()
          .startsWith("/**");
    }
  }
}
