package io.dataxhive.formats.parquet;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** Parquet's file classes on the job's own streams and file systems. */
final class ParquetFiles {
  static final long ROW_GROUP_BYTES = 128L << 20;

  private ParquetFiles() {}

  static ParquetFileWriter start(
      FSDataOutputStream out, MessageType schema, ParquetProperties properties) throws IOException {
    ParquetFileWriter file =
        new ParquetFileWriter(
            new OpenFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            ROW_GROUP_BYTES,
            0,
            null,
            properties);
    file.start();
    return file;
  }

  /** Copies the row groups of several files into one, without decoding them. */
  static void join(FileSystem fs, List<Path> files, FSDataOutputStream out) throws IOException {
    ParquetFileWriter joined = null;
    FileMetaData footer = null;
    for (Path file : files) {
      try (ParquetFileReader reader =
          ParquetFileReader.open(
              stored(fs, file, fs.getFileStatus(file).getLen()),
              ParquetReadOptions.builder().build())) {
        if (joined == null) {
          footer = reader.getFileMetaData();
          joined = start(out, footer.getSchema(), ParquetProperties.builder().build());
        }
        reader.appendTo(joined);
      }
    }
    joined.end(footer.getKeyValueMetaData());
  }

  static InputFile stored(FileSystem fs, Path path, long length) {
    return new InputFile() {
      @Override
      public long getLength() {
        return length;
      }

      /** The library's messages name the file by this. */
      @Override
      public String toString() {
        return path.getName();
      }

      @Override
      public SeekableInputStream newStream() throws IOException {
        return HadoopStreams.wrap(fs.open(path));
      }
    };
  }

  /** Staging has created the file already. */
  private static final class OpenFile implements OutputFile {
    private final FSDataOutputStream out;

    OpenFile(FSDataOutputStream out) {
      this.out = out;
    }

    @Override
    public PositionOutputStream create(long blockSize) {
      return HadoopStreams.wrap(out);
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
