package io.dataxhive.formats.write;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.schema.PartitionName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** The files that one writer makes for one partition or bucket: the next starts at a size. */
final class RollingFileWriter {
  private final PartitionName partition;
  private final int number;
  private final OutputFileFactory output;
  private final TypeDescription schema;
  private final LongSupplier memory;
  private final List<DataFile> finished = new ArrayList<>();

  private long buffered;
  private Path path;
  private FSDataOutputStream out;
  private Encoder encoder;
  private long rows;

  private interface Step {
    void run() throws IOException;
  }

  RollingFileWriter(
      PartitionName partition,
      int number,
      OutputFileFactory output,
      TypeDescription schema,
      LongSupplier memory) {
    this.partition = partition;
    this.number = number;
    this.output = output;
    this.schema = schema;
    this.memory = memory;
  }

  void write(VectorizedRowBatch batch) {
    writeRows(batch.size, () -> encoder.write(batch));
  }

  /** {@code lines} contains whole lines, each of which ends in LF. */
  void writeLines(ByteSink lines) {
    int lineCount = 0;
    for (int index = 0; index < lines.size(); index++) {
      lineCount += lines.array()[index] == '\n' ? 1 : 0;
    }
    writeRows(lineCount, () -> encoder.writeLines(lines.array(), lines.size()));
  }

  private void writeRows(int rowCount, Step encode) {
    io(
        () -> {
          if (encoder == null) {
            path =
                output.staging.file(
                    partition,
                    output.naming.fileName(number, finished.size()) + output.format.extension());
            out = output.staging.create(path);
            encoder = output.format.open(out, schema, number, memory.getAsLong());
          }
          encode.run();
          rows += rowCount;
          buffered = encoder.bufferedBytes();
          if (out.getPos() >= output.rollBytes) {
            finishFile();
          }
        });
  }

  long bufferedBytes() {
    return buffered;
  }

  void release() {
    io(encoder::release);
    buffered = 0;
  }

  List<DataFile> finish() {
    if (encoder != null) {
      io(this::finishFile);
    }
    return finished;
  }

  private void finishFile() throws IOException {
    encoder.finish();
    output.staging.closed(out);
    finished.add(new DataFile(partition, path.getName(), rows, out.getPos()));
    encoder = null;
    out = null;
    rows = 0;
    buffered = 0;
  }

  private void io(Step step) {
    try {
      step.run();
    } catch (IOException | FSError e) {
      // The local file system reports a full disk as an Error.
      throw LoadException.cluster("write " + path, e);
    }
  }
}
