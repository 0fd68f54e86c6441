package io.dataxhive.hive.distributed;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.hive.metastore.HiveTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;

/** What one worker has staged. It names its files, and holds none of their rows. */
public final class TaskFiles implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int VERSION = 2;

  /** The staging directory, as a URI. */
  final String directory;

  /** Files of one plan have the same format, down to its time zone. */
  final String planId;

  /** What the files were written for. Those from a checkpoint of format 1 have only the second. */
  private final FileLayout layout;

  private final Version1Fingerprint fingerprint;
  private final DataFile[] files;

  TaskFiles(String directory, String planId, FileLayout layout, List<DataFile> files) {
    this(directory, planId, layout, null, files);
  }

  private TaskFiles(
      String directory,
      String planId,
      FileLayout layout,
      Version1Fingerprint fingerprint,
      List<DataFile> files) {
    this.directory = directory;
    this.planId = planId;
    this.layout = layout;
    this.fingerprint = fingerprint;
    this.files = files.toArray(new DataFile[0]);
  }

  TaskFiles only(Predicate<DataFile> kept) {
    return new TaskFiles(
        directory,
        planId,
        layout,
        fingerprint,
        files().stream().filter(kept).collect(Collectors.toList()));
  }

  Optional<FileLayout> layout() {
    return Optional.ofNullable(layout);
  }

  void requireFit(HiveTable table) {
    if (layout == null) {
      fingerprint.requireMatches(table);
    } else {
      table.schema().requireFits(layout);
    }
  }

  Path root() {
    return new Path(URI.create(directory));
  }

  List<DataFile> files() {
    return Arrays.asList(files);
  }

  public long rows() {
    return files().stream().mapToLong(DataFile::rows).sum();
  }

  public long bytes() {
    return files().stream().mapToLong(DataFile::bytes).sum();
  }

  public boolean isEmpty() {
    return files.length == 0;
  }

  /** For an engine's checkpoints: every later release reads this. */
  public byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(layout == null ? 1 : VERSION);
      out.writeUTF(directory);
      out.writeUTF(planId);
      if (layout == null) {
        fingerprint.writeTo(out);
      } else {
        // Compressed, as every task of a wide table repeats it.
        WritableUtils.writeCompressedString(out, layout.toText());
      }
      out.writeInt(files.length);
      for (DataFile file : files) {
        writeTexts(file.partition().columns(), out);
        writeTexts(file.partition().values(), out);
        out.writeUTF(file.name());
        out.writeLong(file.rows());
        out.writeLong(file.bytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static TaskFiles fromBytes(byte[] bytes) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      int version = in.readInt();
      if (version > VERSION) {
        throw LoadException.conflict(
            "The checkpoint was written by a later release (format %d). Restore it with that"
                + " release.",
            version);
      }
      String directory = in.readUTF();
      String planId = in.readUTF();
      return version == 1
          ? new TaskFiles(directory, planId, null, new Version1Fingerprint(in), readFiles(in))
          : new TaskFiles(directory, planId, readLayout(in), readFiles(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static FileLayout readLayout(DataInputStream in) throws IOException {
    return FileLayout.fromText(WritableUtils.readCompressedString(in));
  }

  private static List<DataFile> readFiles(DataInputStream in) throws IOException {
    List<DataFile> files = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      PartitionName partition = new PartitionName(readTexts(in), readTexts(in));
      files.add(new DataFile(partition, in.readUTF(), in.readLong(), in.readLong()));
    }
    return files;
  }

  private static void writeTexts(List<String> texts, DataOutputStream out) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      out.writeUTF(text);
    }
  }

  private static List<String> readTexts(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }
}
