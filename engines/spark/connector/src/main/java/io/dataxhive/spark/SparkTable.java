package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A Hive table as Spark sees it. */
final class SparkTable implements SupportsWrite {
  private final SparkOptions options;
  private final TableSchema shape;
  private final StructType schema;
  private final Transform[] partitioning;
  private final Set<TableCapability> capabilities =
      EnumSet.of(
          TableCapability.BATCH_WRITE,
          TableCapability.STREAMING_WRITE,
          TableCapability.TRUNCATE,
          TableCapability.OVERWRITE_BY_FILTER,
          TableCapability.OVERWRITE_DYNAMIC);

  private SparkTable(
      SparkOptions options, TableSchema shape, StructType schema, Transform[] partitioning) {
    this.options = options;
    this.shape = shape;
    this.schema = schema;
    this.partitioning = partitioning;
  }

  /** Spark fits the rows to this table first: only it knows whether a statement means names. */
  static SparkTable ofCatalog(SparkOptions options, TableSchema shape) {
    Transform[] partitioning =
        shape.partitionColumns().stream()
            .map(key -> Expressions.identity("`" + key.name().replace("`", "``") + "`"))
            .toArray(Transform[]::new);
    return new SparkTable(options, shape, SparkTypes.schemaOf(shape), partitioning);
  }

  /** Gets the rows as they are, since Spark's casts would turn 1.5 into 1. */
  static SparkTable takingRows(
      SparkOptions options, TableSchema shape, StructType rows, Transform[] partitionBy) {
    List<String> partitionColumns = Column.names(shape.partitionColumns());
    for (Transform key : partitionBy) {
      String name = TableName.normalize(key.references()[0].describe());
      if (!key.name().equals("identity") || !partitionColumns.contains(name)) {
        throw LoadException.badJob(
            "%s is not partitioned by %s. Leave out partitionBy and bucketBy: the table decides.",
            options.table(), key.describe());
      }
    }
    // A stream would not be checked until its first rows arrive.
    ColumnMatch.require(options, shape, rows);
    SparkTable table = new SparkTable(options, shape, rows, partitionBy);
    table.capabilities.add(TableCapability.ACCEPT_ANY_SCHEMA);
    return table;
  }

  /** The table as an INSERT with these columns sees it, or this one if none is left out. */
  SparkTable withOnly(List<String> listed) {
    List<String> keys = Column.names(shape.partitionColumns());
    StructType fewer =
        new StructType(
            Arrays.stream(schema.fields())
                .filter(field -> listed.contains(field.name()) || keys.contains(field.name()))
                .toArray(StructField[]::new));
    // Spark reports a misspelt name, best among all columns.
    if (fewer.size() == schema.size() || !listed.stream().allMatch(this::has)) {
      return this;
    }
    Map<String, String> column =
        Collections.singletonMap("column", String.join(",", fewer.fieldNames()));
    return new SparkTable(options.with(column), shape, fewer, partitioning);
  }

  boolean has(String column) {
    return Arrays.asList(schema.fieldNames()).contains(column);
  }

  @Override
  public String name() {
    return options.table().toString();
  }

  @Override
  @Deprecated
  public StructType schema() {
    return schema;
  }

  @Override
  public Transform[] partitioning() {
    return partitioning.clone();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Collections.unmodifiableSet(capabilities);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    TableName table = options.table();
    SparkOptions merged =
        options
            .with(info.options().asCaseSensitiveMap())
            .withTable(table.database(), table.table());
    return new SparkWriteBuilder(this, merged, shape, info);
  }

  /** For the columns of an overwrite's condition, all of whose rows are meant to go. */
  void requireAllKeysIn(List<String> compared) {
    List<String> missing = new ArrayList<>(Column.names(shape.partitionColumns()));
    missing.removeAll(compared.stream().map(TableName::normalize).collect(Collectors.toList()));
    if (!missing.isEmpty()) {
      throw LoadException.badJob(
          "The condition must name one whole partition of %s, but gives no value for %s. Add that,"
              + " or use INSERT OVERWRITE or overwritePartitions(), which replace only the"
              + " partitions that get rows.",
          name(), String.join(", ", missing));
    }
  }
}
