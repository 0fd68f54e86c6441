package io.dataxhive.formats.orc;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.codec.JulianDays;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.ValueLimits;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;

/** Plain ORC files, with the "orc." properties of the table. */
public final class OrcFormat implements FileFormat {
  private static final long serialVersionUID = 1L;
  private static final int LEAST_BUFFER_BYTES = 4 * 1024;

  /** A column has two or three streams, and each has up to two buffers. */
  private static final int BUFFERS_PER_COLUMN = 4;

  /** What a dictionary takes before it holds anything. */
  private static final int DICTIONARY_BYTES = 128 * 1024;

  private final Properties properties = new Properties();

  private final boolean julian;

  public OrcFormat(Map<String, String> tableProperties) {
    this(tableProperties, false);
  }

  /** {@code julian} if the readers take old days as Julian, whatever a file says. */
  public OrcFormat(Map<String, String> tableProperties, boolean julian) {
    this.julian = julian;
    properties.putAll(tableProperties);
    try {
      options(TypeDescription.createStruct(), Long.MAX_VALUE, false);
    } catch (IllegalArgumentException e) {
      throw LoadException.badJob(
          "An \"orc.\" property is not valid (%s). Correct it with ALTER TABLE ... SET"
              + " TBLPROPERTIES.",
          e.getMessage());
    }
  }

  @Override
  public Encoder open(FSDataOutputStream out, TypeDescription schema, int number, long memory)
      throws IOException {
    return OrcEncoder.ofRows(out, options(schema, memory, true), memory);
  }

  OrcFile.WriterOptions options(TypeDescription schema, long memory, boolean forHive2) {
    // ORC reads these settings from the configuration alone.
    Configuration conf = new Configuration(false);
    conf.setClassLoader(OrcFormat.class.getClassLoader());
    properties.stringPropertyNames().stream()
        .filter(key -> key.startsWith("orc."))
        .forEach(key -> conf.set(key, properties.getProperty(key)));
    // By default ORC looks at its size every 5,000 rows, which is too late for large values.
    OrcConf.ROWS_BETWEEN_CHECKS.setLong(conf, 0);
    long texts =
        IntStream.rangeClosed(0, schema.getMaximumId())
            .mapToObj(id -> schema.findSubtype(id).getCategory().getName())
            .filter(name -> name.matches("string|varchar|char"))
            .count();
    if (texts * DICTIONARY_BYTES > memory) {
      OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(conf, 0);
    }
    OrcFile.WriterOptions options =
        new CompatibleOrc.Options(properties, conf, forHive2, julian)
            .setSchema(schema)
            .useUTCTimestamp(true)
            .setProlepticGregorian(true)
            .blockPadding(false);
    long affordable =
        Math.max(
            LEAST_BUFFER_BYTES,
            Long.highestOneBit(memory / BUFFERS_PER_COLUMN / (schema.getMaximumId() + 1)));
    return options.bufferSize((int) Math.min(options.getBufferSize(), affordable));
  }

  @Override
  public Check checkFor(TypeDescription type, boolean isColumn) {
    if (type.getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT) {
      throw LoadException.badJob(
          "Hive cannot read the type %s from ORC. Use timestamp, or a text table.", type);
    }
    if (type.getCategory() != TypeDescription.Category.TIMESTAMP) {
      return changes().checkFor(type, isColumn);
    }
    return julian
        ? (vector, index) -> {
          refuseLastSecondOf1969(vector, index);
          JulianDays.renumberTime(vector, index);
        }
        : OrcFormat::refuseLastSecondOf1969;
  }

  @Override
  public ValueLimits changes() {
    return julian ? JulianDays.DATES : NONE;
  }

  private static void refuseLastSecondOf1969(ColumnVector vector, int index) {
    long millis = ((TimestampColumnVector) vector).time[index];
    if (millis < 0 && millis > -1000) {
      throw new BadValueException(
          "ORC would read a time with a fraction in the second 1969-12-31 23:59:59 a second late;"
              + " drop the fraction, or use Parquet or text");
    }
  }

  @Override
  public boolean canJoin() {
    return true;
  }

  @Override
  public void join(FileSystem fs, List<Path> files, FSDataOutputStream out) throws IOException {
    OrcJoiner.join(this, fs, files, out);
  }
}
