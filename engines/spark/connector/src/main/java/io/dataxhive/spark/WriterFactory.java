package io.dataxhive.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.hive.distributed.DistributedWrite;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;
import org.apache.spark.sql.types.StructType;

/** What the driver sends to the executors. */
final class WriterFactory implements DataWriterFactory, StreamingDataWriterFactory {
  private static final long serialVersionUID = 1L;

  private final DistributedWrite write;
  private final StructType schema;
  private final TimeZone zone;
  private final StaticPartitionValue[] named;

  WriterFactory(
      DistributedWrite write, StructType schema, TimeZone zone, List<StaticPartitionValue> named) {
    this.write = write;
    this.schema = schema;
    this.zone = zone;
    this.named = named.toArray(new StaticPartitionValue[0]);
  }

  @Override
  public DataWriter<InternalRow> createWriter(int partition, long task) {
    InternalRowAdapter fields = new InternalRowAdapter(schema, Column.struct(write.fields()));
    ValueRules rules = new ValueRules(zone, UTF_8, Collections.emptyList());
    return new AttemptWriter(write.newWriter(rules), schema, fields, named);
  }

  @Override
  public DataWriter<InternalRow> createWriter(int partition, long task, long batch) {
    return createWriter(partition, task);
  }
}
