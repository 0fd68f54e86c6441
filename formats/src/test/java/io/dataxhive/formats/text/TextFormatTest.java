package io.dataxhive.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.RowLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFormatTest {
  private final TextFormat format = new TextFormat(Map.of(), null, null, "NONE", () -> true);

  @TempDir java.nio.file.Path folder;

  private Path write(FileSystem fs, String name, String value) throws IOException {
    RowLayout layout = RowLayout.byPosition(TestRow.columns("s string"));
    RowConverter converter =
        new RowConverter(layout, layout.columns(), ValueRules.standard(), format);
    VectorizedRowBatch batch = Batches.create(converter.schema(), 1);
    converter.append(TestRow.of(value), batch);
    Path file = new Path(folder.resolve(name).toUri());
    Encoder encoder = format.open(fs.create(file), converter.schema(), 0, Long.MAX_VALUE);
    encoder.write(batch);
    encoder.finish();
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uFEFFa;\uFEFFb;c", ";\uFEFF;\uFEFF\uFEFF;;\uFEFE"})
  void joinedFilesKeepTheByteOrderMarksOfTheirValues(String list) throws IOException {
    FileSystem fs = FileSystem.getLocal(new Configuration());
    List<String> values = List.of(list.split(";"));
    List<Path> parts = new ArrayList<>();
    for (String value : values) {
      parts.add(write(fs, "part" + parts.size(), value));
    }
    Path joined = new Path(folder.resolve("joined").toUri());
    try (FSDataOutputStream out = fs.create(joined)) {
      format.join(fs, parts, out);
    }

    List<String> lines = new ArrayList<>();
    FileSplit whole = new FileSplit(joined, 0, fs.getFileStatus(joined).getLen(), new String[0]);
    try (LineRecordReader reader = new LineRecordReader(fs.getConf(), whole)) {
      for (Text line = new Text(); reader.next(new LongWritable(), line); ) {
        lines.add(line.toString());
      }
    }
    assertThat(lines).isEqualTo(values);
  }
}
