package io.dataxhive.formats;

import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.formats.parquet.ParquetCalendar;
import io.dataxhive.formats.schema.Bucketing;
import io.dataxhive.formats.schema.FileLayout;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.schema.TableStorage;
import io.dataxhive.formats.write.WritePlanner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** Tables and plans for tests that have no metastore. */
public final class TestTables {
  private TestTables() {}

  /** An ORC table of "id int" and "name string", partitioned by "dt string". */
  public static TableSchema schema(Path location, TableKind kind, int createTime) {
    return new TableSchema(
        new TableName("ods", "orders"),
        TestRow.columns("id int", "name string"),
        TestRow.columns("dt string"),
        kind,
        createTime,
        new TableStorage(
            location,
            FileType.ORC,
            Bucketing.NONE,
            Map.of(),
            new FileLayout(Map.of(), List.of("id int", "name string"))));
  }

  public static PartitionName day(String value) {
    return new PartitionName(List.of("dt"), List.of(value));
  }

  /** It appends, unless the options say otherwise. */
  public static WritePlanner planner(Map<String, ?> given) {
    Map<String, Object> options =
        new HashMap<>(Map.of("table", "ods.orders", "writeMode", "append"));
    options.putAll(given);
    return new WritePlanner(
        new TableOptions(new Options(options)).write(), () -> ParquetCalendar.HYBRID);
  }
}
