package io.dataxhive.hive.distributed;

import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.orc.AcidOrcFormat;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.Staging;
import java.io.Serializable;
import java.util.ArrayList;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** One file of a commit, which is made of one or more of the workers' files. */
final class FileCopy implements Serializable {
  private static final long serialVersionUID = 1L;

  private final FileFormat format;
  private final PartitionName partition;
  private final int number;
  private final String name;
  private final ArrayList<Path> sources = new ArrayList<>();
  private long rows;
  private long sourceBytes;

  /** {@code number} is the bucket that {@code name} stands for. */
  FileCopy(FileFormat format, PartitionName partition, int number, String name) {
    this.format = format;
    this.partition = partition;
    this.number = number;
    this.name = name;
  }

  void add(Path source, DataFile file) {
    sources.add(source);
    rows += file.rows();
    sourceBytes += file.bytes();
  }

  long sourceBytes() {
    return sourceBytes;
  }

  Path pathIn(Staging staging) {
    return staging.file(partition, name);
  }

  DataFile withSize(long bytes) {
    return new DataFile(partition, name, rows, bytes);
  }

  DataFile writeTo(Storage storage, Staging staging) {
    Path target = pathIn(staging);
    FileSystem from = storage.call("read", sources.get(0), own -> own);
    return storage.call(
        "copy " + sources.get(0) + " to",
        target,
        fs -> {
          try (FSDataOutputStream out = fs.create(target, false)) {
            if (format instanceof AcidOrcFormat) {
              ((AcidOrcFormat) format).wrap(from, sources, out, number);
            } else if (sources.size() == 1) {
              FileFormat.concatenate(from, sources, out);
            } else {
              format.join(from, sources, out);
            }
            return withSize(out.getPos());
          }
        });
  }
}
