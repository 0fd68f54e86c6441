package io.dataxhive.formats.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterSettingsTest {
  private static final String INCLUDES =
      """
      <?xml version="1.0"?>
      <?xml-stylesheet type="text/xsl" href="configuration.xsl"?>
      <configuration xmlns:xi="http://www.w3.org/2001/XInclude">
        <xi:include href="absent.xml"><xi:fallback/></xi:include>
        <xi:include href="secrets.xml"/>
      </configuration>
      """;

  @TempDir Path folder;

  private void writeSecret(String file, String secret) throws IOException {
    Files.writeString(
        folder.resolve(file),
        "<configuration>\n<property><name>key</name>\n<value>"
            + secret
            + "</value></property></configuration>");
  }

  private Configuration load() {
    return ClusterSettings.load(
        new ClusterOptions(new Options(Map.of("confDir", folder.toString()))));
  }

  private void assertNamesOnly(String file) {
    assertThatThrownBy(this::load)
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll(folder.resolve(file).toString(), "line 3")
        .hasMessageNotContaining("sesame")
        .hasNoCause();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"open&sesame", "open&sesame;", "open<sesame>", "a<sesame:b/>", "&#sesame"})
  void aMalformedSecretIsNamedByFileAndLineAlone(String secret) throws IOException {
    writeSecret("hive-site.xml", secret);
    assertNamesOnly("hive-site.xml");

    Files.writeString(folder.resolve("hive-site.xml"), INCLUDES);
    writeSecret("secrets.xml", secret);
    assertNamesOnly("secrets.xml");
  }

  @Test
  void includesAndEscapesAreRead() throws IOException {
    Files.writeString(folder.resolve("core-site.xml"), INCLUDES);
    writeSecret("secrets.xml", "a&amp;<![CDATA[<b&]]>");

    assertThat(load().get("key")).isEqualTo("a&<b&");
  }
}
