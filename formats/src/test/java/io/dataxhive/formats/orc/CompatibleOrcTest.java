package io.dataxhive.formats.orc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hive 2.1's own ORC reader, which the build copies to target/, finds every row by a filter. */
class CompatibleOrcTest {
  private static final int ROWS = 30_000;
  private static final int GROUP_ROWS = 10_000;
  private static final List<Column> COLUMNS =
      TestRow.columns(
          "id bigint",
          "t timestamp",
          "d date",
          "s string",
          "m decimal(9,2)",
          "w decimal(30,2)",
          "f double",
          "n bigint");

  private static URLClassLoader hive2;

  private final TimeZone machineZone = TimeZone.getDefault();
  private final ClassLoader ownLoader = Thread.currentThread().getContextClassLoader();

  @TempDir Path folder;

  @BeforeAll
  static void loadHive2() throws IOException {
    List<URL> jars = new ArrayList<>();
    for (File jar : new File("target/hive2-orc").listFiles()) {
      jars.add(jar.toURI().toURL());
    }
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (!entry.contains("/org/apache/orc/") && !entry.contains("/org/apache/hive/")) {
        jars.add(new File(entry).toURI().toURL());
      }
    }
    hive2 = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  @AfterAll
  static void closeHive2() throws IOException {
    hive2.close();
  }

  @AfterEach
  void restore() {
    TimeZone.setDefault(machineZone);
    Thread.currentThread().setContextClassLoader(ownLoader);
  }

  /** Each row group of "f" starts with NaN, and each of "n" spans nearly all of its values. */
  private static List<Object> values(int id) {
    return Arrays.asList(
        (long) id,
        Timestamp.valueOf(LocalDateTime.of(2027, 6, 1, 0, 0).plusMinutes(id).withNano(id * 1000)),
        Date.valueOf(LocalDate.ofEpochDay(id)),
        "s" + id,
        BigDecimal.valueOf(id * 10L, 2),
        BigDecimal.valueOf(id * 10L, 2),
        id % GROUP_ROWS == 0 ? Double.NaN : id / 4.0,
        (long) id % GROUP_ROWS * 3 + id / GROUP_ROWS);
  }

  private Path write(OrcFormat format) throws IOException {
    RowLayout layout = RowLayout.byPosition(COLUMNS);
    RowConverter converter =
        new RowConverter(layout, layout.columns(), ValueRules.standard(), format);
    Path file = folder.resolve("rows.orc");
    Encoder encoder = format.open(create(file), converter.schema(), 0, Long.MAX_VALUE);
    VectorizedRowBatch batch = Batches.create(converter.schema(), 1000);
    for (int id = 0; id < ROWS; id++) {
      converter.append(TestRow.of(values(id).stream().map(String::valueOf).toArray()), batch);
      if (batch.size == batch.getMaxSize()) {
        encoder.write(batch);
        batch.reset();
      }
    }
    encoder.finish();
    return file;
  }

  private static FSDataOutputStream create(Path file) throws IOException {
    return new FSDataOutputStream(Files.newOutputStream(file), null);
  }

  @SuppressWarnings("unchecked")
  private static BiFunction<String, Object, List<Long>> scanByHive2(Path file) throws Exception {
    Thread.currentThread().setContextClassLoader(hive2);
    assertThat(hive2.getResource("org/apache/orc/OrcFile.class").getPath())
        .contains("hive-orc-2.1.1");
    return (BiFunction<String, Object, List<Long>>)
        hive2
            .loadClass(FilteredOrcScan.class.getName())
            .getConstructor(String.class)
            .newInstance(file.toString());
  }

  /** Hive 2's DateWritable keeps the first zone that a thread has seen. */
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "UTC|''",
        "Pacific/Kiritimati|''",
        "America/Los_Angeles|''",
        "Asia/Shanghai|id,t,d,s,m,w,f,n"
      })
  void everyColumnsFilterFindsItsRow(String readersZone, String bloomColumns) throws Exception {
    Path file = write(new OrcFormat(Map.of("orc.bloom.filter.columns", bloomColumns)));
    TimeZone.setDefault(TimeZone.getTimeZone(readersZone));
    BiFunction<String, Object, List<Long>> scan = scanByHive2(file);

    for (int id : List.of(1, 9999, 10_001, ROWS - 1)) {
      for (int column = 0; column < COLUMNS.size(); column++) {
        String name = COLUMNS.get(column).name();
        assertThat(scan.apply(name, values(id).get(column)).contains((long) id))
            .as("row %d by %s", id, name)
            .isTrue();
      }
    }
    assertThat(scan.apply("t", values(15_000).get(1)).size()).isEqualTo(GROUP_ROWS);
  }

  @Test
  void bloomFiltersOfJoinedFilesSkipRowsForOldAndNewReaders() throws Exception {
    OrcFormat format =
        new OrcFormat(Map.of("orc.bloom.filter.columns", "s,n", "orc.bloom.filter.fpp", "0.0001"));
    org.apache.hadoop.fs.Path part = new org.apache.hadoop.fs.Path(write(format).toUri());
    Path joined = folder.resolve("joined.orc");
    format.join(FileSystem.getLocal(new Configuration()), List.of(part, part), create(joined));

    assertSkipsByBloomFilter(new FilteredOrcScan(joined.toString()));
    assertSkipsByBloomFilter(scanByHive2(joined));
  }

  private static void assertSkipsByBloomFilter(BiFunction<String, Object, List<Long>> scan) {
    for (String column : List.of("s", "n")) {
      List<Long> ids =
          scan.apply(column, values(15_000).get(Column.names(COLUMNS).indexOf(column)));
      assertThat(ids.size()).as(column).isEqualTo(2 * GROUP_ROWS);
      assertThat(ids.get(5000)).isEqualTo(15_000);
    }
  }
}
