package io.dataxhive.formats.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.TestTables;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.FileType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@EnabledOnOs(OS.LINUX)
class FullDiskTest {
  @TempDir java.nio.file.Path folder;

  /** Creates its files, and sends their bytes to the device that is always full. */
  static final class FullDisk extends RawLocalFileSystem {
    @Override
    protected OutputStream createOutputStreamWithMode(
        Path file, boolean append, FsPermission permission) throws IOException {
      super.createOutputStreamWithMode(file, append, permission).close();
      return super.createOutputStreamWithMode(new Path("/dev/full"), true, null);
    }
  }

  @ParameterizedTest
  @EnumSource(FileType.class)
  void nothingIsLeft(FileType type) {
    Options options =
        new Options(Map.of("hadoopConfig", Map.of("fs.file.impl", FullDisk.class.getName())));
    WritePlan plan =
        TestTables.planner(Map.of()).forDirectory(TestRow.columns("s string"), type, Map.of());
    try (Cluster cluster = new Cluster(new ClusterOptions(options))) {
      Staging staging = new Staging(new Storage(cluster), new Path(folder.resolve("job").toUri()));
      RowWriter writer =
          new RowWriter(
              plan.rowLayout(),
              ValueRules.standard(),
              plan.newFileFactory(staging, OutputFileFactory::hiveName),
              0,
              MemoryBudget.ofMachine());

      assertThatThrownBy(
              () -> {
                for (long id = 0; id < 50_000; id++) {
                  writer.write(TestRow.of(Long.reverse(id * 31)));
                }
                writer.finish();
              })
          .isInstanceOf(LoadException.class)
          .hasMessageContaining("No space left on device");
      writer.abandon();
      assertThat(folder).isNotEmptyDirectory();
      staging.discard();

      assertThat(folder).isEmptyDirectory();
    }
  }
}
