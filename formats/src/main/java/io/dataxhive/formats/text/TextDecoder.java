package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.formats.codec.BatchPair;
import io.dataxhive.formats.codec.Decoder;
import io.dataxhive.formats.codec.FileSplit;
import io.dataxhive.formats.codec.PrimitiveParser;
import io.dataxhive.formats.codec.Projection;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.TextSerde;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Reads the lines of a text file, and splits them as its table's SerDe does. */
public final class TextDecoder implements Decoder {
  private final TypeDescription schema;
  private final TextLines lines;
  private final Charset charset;
  private final LineParser row;
  private final BatchPair batches;

  /**
   * The last batch's lines as they are in the file. Null unless {@link #retainLines} was called.
   */
  private ByteSink rawLines;

  private final int[] lineOffsets = new int[VectorizedRowBatch.DEFAULT_SIZE + 1];

  public TextDecoder(
      FileSplit split, Projection projection, Map<String, String> properties, ReadRules rules)
      throws IOException {
    LineSettings settings = new LineSettings(properties, () -> !rules.parsesAsHive3());
    schema = Column.struct(projection.columns());
    charset = Charset.forName(settings.charset);
    row = parser(schema, projection.included(), properties, rules);
    batches = new BatchPair(schema, VectorizedRowBatch.DEFAULT_SIZE);
    lines = new TextLines(split, settings);
  }

  private static LineParser parser(
      TypeDescription schema, int[] included, Map<String, String> properties, ReadRules rules) {
    TextSerde serde = TextSerde.of(properties);
    if (serde == TextSerde.CSV) {
      return new CsvParser(new CsvDialect(properties), included);
    }
    if (!serde.isJson()) {
      TextDialect dialect = new TextDialect(properties, null, null);
      return TextField.ofRow(schema, included, dialect, properties, rules);
    }
    JsonDialect json = new JsonDialect(properties, !rules.parsesAsHive3());
    return JsonField.ofRow(
        schema,
        included,
        Boolean.parseBoolean(properties.get("text.null.empty.line")),
        json,
        type -> new JsonScalar(type, json, new PrimitiveParser(type, rules, properties)));
  }

  /** Whether a reader can start in the middle of the file. */
  public static boolean isSplittable(Path file, Map<String, String> properties) {
    LineSettings settings = new LineSettings(properties, () -> false);
    return !TextLines.isCompressed(file)
        && settings.footerLines == 0
        && settings.headerLines <= 1
        && settings.recordDelimiter == null;
  }

  @Override
  public TypeDescription schema() {
    return schema;
  }

  @Override
  public long bufferBytes() {
    return 0;
  }

  @Override
  public VectorizedRowBatch next() throws IOException {
    VectorizedRowBatch batch = batches.next();
    long bytes = 0;
    if (rawLines != null) {
      rawLines.truncate(0);
    }
    for (TextLines.Line line;
        batch.size < batch.getMaxSize() && bytes < BATCH_BYTES && (line = lines.next()) != null; ) {
      if (rawLines != null) {
        line.copyTo(rawLines);
        lineOffsets[batch.size + 1] = rawLines.size();
      }
      if (!charset.equals(UTF_8)) {
        line.set(new String(line.getBytes(), 0, line.getLength(), charset).getBytes(UTF_8));
      }
      row.parse(line.getBytes(), line.getLength(), batch.cols, batch.size++);
      bytes += line.getLength();
    }
    return batch.size == 0 ? null : batch;
  }

  /** Enables {@link #getLine}, and fills {@code skippedLines}. Must precede the first batch. */
  public void retainLines(SkippedLines skippedLines) {
    rawLines = new ByteSink(0);
    lines.recordSkippedLines(skippedLines);
  }

  /** Returns the undecoded line, with its terminator, of row {@code index} of the last batch. */
  public ByteBuffer getLine(int index) {
    return ByteBuffer.wrap(
        rawLines.array(), lineOffsets[index], lineOffsets[index + 1] - lineOffsets[index]);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
