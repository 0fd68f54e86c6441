package io.dataxhive.spark;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.hive.distributed.TaskFiles;
import io.dataxhive.hive.distributed.TaskWriter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/** Stages the rows of one attempt of one task. */
final class AttemptWriter implements DataWriter<InternalRow> {
  private final TaskWriter writer;
  private final StructType schema;
  private final InternalRowAdapter fields;
  private final StaticPartitionValue[] named;
  private UnsafeProjection toBinary;

  /** Holds bytes, so that Kryo can carry it as well as Java's serializer. */
  static final class Staged implements WriterCommitMessage {
    private static final long serialVersionUID = 1L;

    private final byte[] files;

    Staged(TaskFiles files) {
      this.files = files.toBytes();
    }

    TaskFiles files() {
      return TaskFiles.fromBytes(files);
    }
  }

  AttemptWriter(
      TaskWriter writer,
      StructType schema,
      InternalRowAdapter fields,
      StaticPartitionValue[] named) {
    this.writer = writer;
    this.schema = schema;
    this.fields = fields;
    this.named = named;
  }

  @Override
  public void write(InternalRow row) {
    for (StaticPartitionValue key : named) {
      key.requireIn(row);
    }
    try {
      writer.write(fields.of(binary(row)));
    } catch (BadRowException e) {
      throw new LoadException(
          LoadException.Kind.BAD_ROW,
          "A row does not fit: " + e.getMessage() + ". Correct it, or leave it out.",
          null);
    }
  }

  /** Nearly every plan yields binary rows already. */
  private UnsafeRow binary(InternalRow row) {
    if (row instanceof UnsafeRow) {
      return (UnsafeRow) row;
    }
    if (toBinary == null) {
      toBinary = UnsafeProjection.create(schema);
    }
    return toBinary.apply(row);
  }

  @Override
  public WriterCommitMessage commit() {
    return new Staged(writer.finish());
  }

  @Override
  public void abort() {
    writer.abandon();
  }

  @Override
  public void close() {
    writer.abandon();
  }
}
