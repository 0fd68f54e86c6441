package io.dataxhive.hive.metastore;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.FileType;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignFormatsTest {
  /** Apart from its one mark, each table looks like plain Parquet. */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          table_type, ICEBERG, an Iceberg table
          storage_handler, org.apache.iceberg.mr.hive.HiveIcebergStorageHandler, an Iceberg table
          input, org.apache.hudi.hadoop.HoodieParquetInputFormat, a Hudi table
          spark.sql.sources.provider, hudi, a Hudi table
          spark.sql.sources.provider, DELTA, a Delta Lake table
          storage_handler, io.delta.hive.DeltaStorageHandler, a Delta Lake table
          storage_handler, org.apache.paimon.hive.PaimonStorageHandler, a Paimon table
          input, org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat, stored as Avro
          input, org.apache.hadoop.hive.ql.io.RCFileInputFormat, stored as RCFile
          input, org.apache.hadoop.mapred.SequenceFileInputFormat, stored as SequenceFile
          input, com.example.Own, and com.example.Own
          """)
  void aTableIsRefusedByTheNameOfItsFormat(String key, String value, String words) {
    StorageDescriptor storage = new StorageDescriptor();
    storage.setInputFormat(key.equals("input") ? value : FileType.PARQUET.inputFormat());
    storage.setSerdeInfo(new SerDeInfo("", FileType.PARQUET.serde(), Map.of()));
    Table table = new Table();
    table.setTableType("EXTERNAL_TABLE");
    table.setParameters(Map.of(key, value));
    table.setPartitionKeys(List.of());
    table.setSd(storage);

    assertThatThrownBy(() -> HiveTable.unconstrained(new TableName("db", "t"), table))
        .hasMessageContainingAll("db.t is", words);
  }
}
