package io.dataxhive.hdfs;

import io.dataxhive.api.TableName;
import io.dataxhive.api.util.DescribeOutput;
import io.dataxhive.api.util.SqlQuoting;
import io.dataxhive.hive.metastore.HiveTable;
import java.sql.SQLException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** A table or a partition as HiveServer2 describes it, turned into the metastore's classes. */
final class Description {
  private static final int TABLE_NOT_FOUND = 10_001;
  private static final int PARTITION_NOT_FOUND = 10_006;

  private final DescribeOutput output;

  private Description(DescribeOutput output) {
    this.output = output;
  }

  /** Empty if the table does not exist. */
  static Optional<Description> ofTable(HiveServer server, TableName name) {
    return read(server, SqlQuoting.table(name), TABLE_NOT_FOUND, Collections.emptyMap());
  }

  /** Empty if this table lacks the partition. {@code sql} names both. */
  Optional<Description> ofPartition(HiveServer server, String sql) {
    return read(server, sql, PARTITION_NOT_FOUND, output.serdeParameters());
  }

  private static Optional<Description> read(
      HiveServer server, String what, int notFound, Map<String, String> tablesSerde) {
    try {
      DescribeOutput output = new DescribeOutput(server.query("DESCRIBE FORMATTED " + what));
      if (output.mayLackSpaces()) {
        output.restoreSpaces(server.query("DESCRIBE EXTENDED " + what), tablesSerde);
      }
      return Optional.of(new Description(output));
    } catch (SQLException e) {
      if (e.getErrorCode() == notFound) {
        return Optional.empty();
      }
      throw server.failure("describe " + what, e);
    }
  }

  private static List<FieldSchema> fields(Map<String, String> types) {
    return types.entrySet().stream()
        .map(column -> new FieldSchema(column.getKey(), column.getValue(), null))
        .collect(Collectors.toList());
  }

  StorageDescriptor storage() {
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(fields(output.columns()));
    storage.setLocation(output.details().get("Location:"));
    storage.setInputFormat(output.details().get("InputFormat:"));
    storage.setSerdeInfo(
        new SerDeInfo(null, output.details().get("SerDe Library:"), output.serdeParameters()));
    storage.setNumBuckets(Integer.parseInt(output.details().getOrDefault("Num Buckets:", "0")));
    storage.setBucketCols(Collections.emptyList());
    storage.setStoredAsSubDirectories(output.details().containsKey("Stored As SubDirectories:"));
    return storage;
  }

  HiveTable table(TableName name) {
    Table table = new Table();
    table.setSd(storage());
    table.setCreateTime(createTime());
    table.setPartitionKeys(fields(output.partitionColumns()));
    table.setParameters(output.parameters());
    table.setTableType(output.details().getOrDefault("Table Type:", ""));
    // The output does not say whether a constraint is enabled; an external table's never is.
    return new HiveTable(
        name,
        table,
        isManaged() ? output.notNullColumns() : Collections.emptySet(),
        Collections.emptyMap());
  }

  /** The time is only compared for equality, so a hash serves if its format is unknown. */
  private int createTime() {
    String shown = output.details().getOrDefault("CreateTime:", "");
    Date time =
        new SimpleDateFormat("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US)
            .parse(shown, new ParsePosition(0));
    return time == null ? shown.hashCode() : (int) (time.getTime() / 1000);
  }

  boolean claimsAccurateStatistics() {
    return output.parameters().containsKey("COLUMN_STATS_ACCURATE");
  }

  boolean isManaged() {
    return "MANAGED_TABLE".equals(output.details().get("Table Type:"));
  }

  boolean hasDefaults() {
    return output.hasDefaultValues();
  }
}
