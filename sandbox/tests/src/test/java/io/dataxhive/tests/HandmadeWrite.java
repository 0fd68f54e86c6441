package io.dataxhive.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.thrift.TException;

/**
 * A transaction whose files a test makes itself, as Hive stops at no point that a test can choose.
 */
final class HandmadeWrite implements AutoCloseable {
  final long writeId;
  private final HiveMetaStoreClient client = EndToEnd.metastoreClient();
  private final long transaction = client.openTxn("tester");

  /** {@code partition} is null for a table that has none. */
  HandmadeWrite(String table, String partition) throws TException {
    this(table, partition, DataOperationType.INSERT);
  }

  /** Like Trino, it takes only a read lock, whatever it declares. */
  HandmadeWrite(String table, String partition, DataOperationType operation) throws TException {
    writeId = client.allocateTableWriteId(transaction, "default", table);
    LockComponent component = new LockComponent(LockType.SHARED_READ, LockLevel.TABLE, "default");
    component.setTablename(table);
    component.setPartitionname(partition);
    component.setOperationType(operation);
    component.setIsTransactional(true);
    LockRequest request = new LockRequest(List.of(component), "tester", "localhost");
    request.setTxnid(transaction);
    client.lock(request);
  }

  String deltaName() {
    return "delta_%1$07d_%1$07d_0000".formatted(writeId);
  }

  /** A full ACID file of a table whose only column is an int. */
  static org.apache.orc.Writer eventFile(Path file) throws IOException {
    return OrcFile.createWriter(
        new org.apache.hadoop.fs.Path(file.toUri()),
        OrcFile.writerOptions(new Configuration())
            .fileSystem(FileSystem.getLocal(new Configuration()).getRaw())
            .setSchema(
                SchemaEvolution.createEventSchema(TypeDescription.fromString("struct<id:int>"))));
  }

  /** Adds an event for each row id from the first of {@code id} on, with that number as its row. */
  void addEvents(org.apache.orc.Writer file, int operation, long[] id, int count)
      throws IOException {
    VectorizedRowBatch batch = file.getSchema().createRowBatch();
    for (int i = 0; i < count; i++) {
      long rowId = id[2] + i;
      long[] event = {operation, id[0], id[1], rowId, writeId};
      for (int column = 0; column < event.length; column++) {
        ((LongColumnVector) batch.cols[column]).vector[batch.size] = event[column];
      }
      ((LongColumnVector) ((StructColumnVector) batch.cols[5]).fields[0]).vector[batch.size] =
          rowId;
      if (++batch.size == batch.getMaxSize() || i == count - 1) {
        file.addRowBatch(batch);
        batch.reset();
      }
    }
  }

  /** Deletes a run of rows. {@code id} is the write id, bucket property and row id of the first. */
  void delete(Path partition, long[] id, int count) throws IOException {
    String name = "delete_%s/bucket_%05d".formatted(deltaName(), id[1] >> 16 & 0xFFF);
    try (org.apache.orc.Writer file = eventFile(partition.resolve(name))) {
      addEvents(file, 2, id, count);
      String lastId = id[0] + "," + id[1] + "," + (id[2] + count - 1) + ";";
      file.addUserMetadata("hive.acid.key.index", UTF_8.encode(lastId));
      file.addUserMetadata("hive.acid.stats", UTF_8.encode("0,0," + count));
    }
  }

  void keepAlive() throws TException {
    client.heartbeat(transaction, 0);
  }

  void commit() throws TException {
    client.commitTxn(transaction);
  }

  void abort() throws TException {
    client.rollbackTxn(transaction);
  }

  @Override
  public void close() {
    client.close();
  }
}
