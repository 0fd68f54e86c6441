package io.dataxhive.formats.text;

import io.dataxhive.formats.codec.BlockQueue;
import io.dataxhive.formats.codec.Codec;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.schema.TextSerde;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.IOUtils;
import org.apache.orc.TypeDescription;

/**
 * Text, one row a line, for any {@link TextSerde}. Its batches must come from a converter that was
 * made for this format.
 */
public final class TextFormat implements FileFormat {
  private static final long serialVersionUID = 1L;

  private final LineSettings settings;
  private final LineSyntax syntax;
  private final Codec codec;

  /** Null if the SerDe has none. */
  private final String timestampFormats;

  private final boolean formatsOfHive4;

  /** Null except in a rewrite. */
  private transient SkippedLines copiedSkippedLines;

  /**
   * Takes the table's properties.
   *
   * @param delimiter a field delimiter that overrides them, or null
   * @param substitute what replaces a delimiter or line break that cannot be escaped, or null
   * @param hive4 whether Hive 4's SerDes read the files, asked only where the answer matters
   */
  public TextFormat(
      Map<String, String> properties,
      String delimiter,
      String substitute,
      String codec,
      BooleanSupplier hive4) {
    settings = new LineSettings(properties, hive4);
    settings.requireWritable();
    TextSerde serde = TextSerde.of(properties);
    if (serde == TextSerde.CSV) {
      syntax = new CsvSyntax(properties, settings, substitute);
    } else if (serde.isJson()) {
      syntax = new JsonSyntax(properties, settings, hive4.getAsBoolean());
    } else {
      syntax = new DelimitedSyntax(new TextDialect(properties, delimiter, substitute), settings);
    }
    timestampFormats = serde.isMultiDelimited() ? null : properties.get(TimestampFormats.PROPERTY);
    formatsOfHive4 = timestampFormats != null && hive4.getAsBoolean();
    this.codec = Codec.named(codec, "Text", Codec.NONE, Codec.GZIP, Codec.BZIP2, Codec.ZSTD);
  }

  private TextFormat(TextFormat other, SkippedLines copiedSkippedLines) {
    settings = other.settings;
    syntax = other.syntax;
    codec = other.codec;
    timestampFormats = other.timestampFormats;
    formatsOfHive4 = other.formatsOfHive4;
    this.copiedSkippedLines = copiedSkippedLines;
  }

  /** Returns a format whose files get the header and footer in {@code skippedLines}, if any. */
  public TextFormat withSkippedLines(SkippedLines skippedLines) {
    return new TextFormat(this, skippedLines);
  }

  public boolean hasDelimiter(String delimiter) {
    return syntax.hasDelimiter(delimiter);
  }

  @Override
  public String extension() {
    return codec.extension();
  }

  @Override
  public boolean canJoin() {
    return codec == Codec.NONE && settings.headerLines + settings.footerLines == 0;
  }

  @Override
  public Check checkFor(TypeDescription type, boolean isColumn) {
    return Check.both(
        timestampFormats != null && type.getCategory() == TypeDescription.Category.TIMESTAMP
            ? TimestampFormats.refuseMisread(type, timestampFormats, formatsOfHive4)
            : null,
        syntax.checkFor(type, isColumn));
  }

  @Override
  public String whyNullsComeLast() {
    return syntax.whyNullsComeLast();
  }

  @Override
  public ValueLimits changes() {
    return syntax.changes();
  }

  /** A mark that starts a part would be a character once it no longer starts the file. */
  @Override
  public void join(FileSystem fs, List<Path> files, FSDataOutputStream out) throws IOException {
    boolean first = true;
    for (Path file : files) {
      try (FSDataInputStream in = fs.open(file)) {
        if (first || !ByteOrderMark.skip(in)) {
          in.seek(0);
        }
        IOUtils.copyBytes(in, out, 1 << 16);
      }
      first = false;
    }
  }

  @Override
  public Encoder open(FSDataOutputStream out, TypeDescription schema, int number, long memory)
      throws IOException {
    BlockQueue queue = new BlockQueue(memory);
    return new TextEncoder(
        codec == Codec.GZIP ? new GzipStream(out, queue) : codec.compressing(out), queue, schema);
  }

  private final class TextEncoder implements Encoder {
    private final OutputStream out;
    private final BlockQueue queue;
    private final LineSyntax.Printer printer;
    private final ByteSink lines = new ByteSink(0);
    private final SkippedLines copied =
        copiedSkippedLines == null ? new SkippedLines() : copiedSkippedLines;
    private boolean atStartOfFile = settings.headerLines == 0;

    TextEncoder(OutputStream out, BlockQueue queue, TypeDescription schema) throws IOException {
      this.queue = queue;
      this.out = out;
      printer = syntax.printer(schema);
      // Hive skips these lines in every file, whatever they hold.
      writeSkippedLines(copied.header, settings.headerLines, syntax.header(schema.getFieldNames()));
    }

    private void writeSkippedLines(byte[] original, int count, String text) throws IOException {
      if (original != null) {
        out.write(original);
        return;
      }
      for (int i = 0; i < count; i++) {
        out.write((text + "\n").getBytes(settings.charset));
      }
    }

    @Override
    public void write(VectorizedRowBatch batch) throws IOException {
      printer.print(batch, lines);
      if (settings.isUtf8()) {
        writeLines(lines.array(), lines.size());
      } else {
        byte[] encoded = lines.toString().getBytes(settings.charset);
        writeLines(encoded, encoded.length);
      }
      lines.clear();
    }

    @Override
    public void writeLines(byte[] bytes, int length) throws IOException {
      if (atStartOfFile) {
        ByteOrderMark.protect(bytes, length, out);
        atStartOfFile = length == 0;
      }
      out.write(bytes, 0, length);
    }

    @Override
    public long bufferedBytes() {
      return queue.memory();
    }

    @Override
    public void release() throws IOException {
      out.flush();
    }

    @Override
    public void finish() throws IOException {
      writeSkippedLines(copied.footer, settings.footerLines, "");
      out.close();
    }
  }
}
