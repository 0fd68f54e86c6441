package io.dataxhive.formats.parquet;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.BlockQueue;
import io.dataxhive.formats.codec.Codec;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.codec.FileFormat;
import io.dataxhive.formats.codec.JulianDays;
import io.dataxhive.formats.convert.ValueLimits;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Parquet files, with Hive's own choice of types unless the job gives a schema. */
public final class ParquetFormat implements FileFormat {
  private static final long serialVersionUID = 1L;

  private final Codec codec;
  private final ParquetClock clock;
  private final String givenSchema;

  /**
   * @param zone the zone in which wall-clock times become the instants that are stored
   * @param givenSchema a Parquet message whose primitive columns are written as it says, or null
   */
  public ParquetFormat(String codec, ZoneId zone, ParquetCalendar calendar, String givenSchema) {
    this.codec = Codec.named(codec, "Parquet", Codec.NONE, Codec.SNAPPY, Codec.GZIP, Codec.ZSTD);
    this.clock = new ParquetClock(zone, calendar);
    this.givenSchema = givenSchema;
  }

  @Override
  public Check checkFor(TypeDescription type, boolean isColumn) {
    // Refuses the types that Parquet lacks.
    ParquetSchemas.optional("column", type);
    if (type.getCategory() != TypeDescription.Category.TIMESTAMP) {
      return changes().checkFor(type, isColumn);
    }
    TimestampLogicalTypeAnnotation unit = givenUnit(type, isColumn);
    return unit == null
        ? clock::checkInt96
        : (vector, index) -> clock.inUnits((TimestampColumnVector) vector, index, unit);
  }

  @Override
  public ValueLimits changes() {
    return clock.isForHive2() ? JulianDays.DATES : NONE;
  }

  @Override
  public ZoneId zoneOfInstants(TypeDescription type, boolean isColumn) {
    TimestampLogicalTypeAnnotation unit = givenUnit(type, isColumn);
    return unit == null || unit.isAdjustedToUTC() ? clock.zone() : null;
  }

  /** Null for INT96. */
  private TimestampLogicalTypeAnnotation givenUnit(TypeDescription column, boolean isColumn) {
    if (!isColumn || givenSchema == null) {
      return null;
    }
    long position =
        column.getParent().getChildren().stream()
            .filter(other -> other.getId() < column.getId())
            .count();
    return (TimestampLogicalTypeAnnotation)
        storedTypes(column.getParent()).get((int) position).getLogicalTypeAnnotation();
  }

  @Override
  public Encoder open(FSDataOutputStream out, TypeDescription schema, int number, long memory)
      throws IOException {
    return new ParquetEncoder(
        out,
        schema,
        new MessageType("hive_schema", storedTypes(schema)),
        new PageQueue(codec, new BlockQueue(memory)),
        clock);
  }

  private List<Type> storedTypes(TypeDescription schema) {
    List<Type> given = givenSchema == null ? null : ParquetSchemas.parse(givenSchema);
    if (new HashSet<>(schema.getFieldNames()).size() < schema.getFieldNames().size()) {
      throw LoadException.badJob(
          "Parquet cannot hold two columns of one name. Rename one in \"column\".");
    }
    List<Type> stored = new ArrayList<>();
    for (int i = 0; i < schema.getChildren().size(); i++) {
      TypeDescription type = schema.getChildren().get(i);
      stored.add(
          given != null && type.getCategory().isPrimitive()
              ? given.get(i)
              : ParquetSchemas.optional(schema.getFieldNames().get(i), type));
    }
    return stored;
  }

  @Override
  public boolean canJoin() {
    return true;
  }

  @Override
  public void join(FileSystem fs, List<Path> files, FSDataOutputStream out) throws IOException {
    ParquetFiles.join(fs, files, out);
  }
}
