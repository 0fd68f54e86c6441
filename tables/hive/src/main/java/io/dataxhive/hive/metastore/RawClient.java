package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.CommitTxnRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.InsertEventRequestData;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.TxnAbortedException;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolDecorator;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;

/** The little of Hive 4's Thrift interface that is needed, and that the 3.1 client lacks. */
final class RawClient implements AutoCloseable {
  /** Hive 4's lock type EXCL_WRITE: it stops updates and overwrites, but not reads or inserts. */
  private static final int EXCLUSIVE_WRITE = 4;

  private static final int TABLE_WRITE_ID = 19;
  private static final int EXCLUSIVE_WRITE_ENABLED = 6;

  private final HiveMetaStoreClient connection;
  private final TProtocol protocol;
  private final String catalog;
  private int sequence;

  RawClient(Configuration conf) throws MetaException {
    connection = new HiveMetaStoreClient(conf, null, false);
    catalog = MetaStoreUtils.getDefaultCatalog(conf);
    protocol =
        MetastoreConf.getBoolVar(conf, MetastoreConf.ConfVars.USE_THRIFT_COMPACT_PROTOCOL)
            ? new TCompactProtocol(connection.getTTransport())
            : new TBinaryProtocol(connection.getTTransport());
  }

  /** A component that goes over the wire as EXCL_WRITE. Its type is its first i32. */
  static LockComponent exclusiveWrite(LockComponent component) {
    return new LockComponent(component) {
      private static final long serialVersionUID = 1L;

      @Override
      public void write(TProtocol out) throws TException {
        super.write(
            new TProtocolDecorator(out) {
              private boolean typeWritten;

              @Override
              public void writeI32(int value) throws TException {
                super.writeI32(typeWritten ? value : EXCLUSIVE_WRITE);
                typeWritten = true;
              }
            });
      }
    };
  }

  /** Hive 2 has the files in field 1 and their checksums in field 2, and no field "replace". */
  static InsertEventRequestData forHive2(InsertEventRequestData files) {
    InsertEventRequestData renumbered =
        new InsertEventRequestData(files) {
          private static final long serialVersionUID = 1L;

          @Override
          public void write(TProtocol out) throws TException {
            super.write(
                new TProtocolDecorator(out) {
                  @Override
                  public void writeFieldBegin(TField field) throws TException {
                    super.writeFieldBegin(
                        new TField(field.name, field.type, (short) (field.id - 1)));
                  }
                });
          }
        };
    renumbered.unsetReplace();
    return renumbered;
  }

  /**
   * Shows EXCL_WRITE as SHARED_WRITE; the client's own call fails on it. Only enums are i32 here.
   */
  List<ShowLocksResponseElement> locks(String database) throws TException {
    TProtocol translating =
        new TProtocolDecorator(protocol) {
          @Override
          public int readI32() throws TException {
            int value = super.readI32();
            return value == EXCLUSIVE_WRITE ? LockType.SHARED_WRITE.getValue() : value;
          }
        };
    ShowLocksRequest request = new ShowLocksRequest();
    request.setDbname(database);
    return new ThriftHiveMetastore.Client(translating).show_locks(request).getLocks();
  }

  /**
   * Alters a table, or some partitions, as one write id. Hive then disowns the statistics of any
   * ANALYZE that began before that write committed. Both requests have the same fields.
   */
  void alter(
      TableName name,
      List<? extends TBase<?, ?>> altered,
      EnvironmentContext context,
      long writeId,
      String validWriteIds)
      throws TException {
    boolean table = altered.get(0) instanceof Table;
    beginRequest(table ? "alter_table_req" : "alter_partitions_req");

    field(1, TType.STRING).writeString(catalog);
    field(2, TType.STRING).writeString(name.database());
    field(3, TType.STRING).writeString(name.table());
    if (table) {
      field(4, TType.STRUCT);
    } else {
      field(4, TType.LIST).writeListBegin(new TList(TType.STRUCT, altered.size()));
    }
    for (TBase<?, ?> each : altered) {
      each.write(table ? withWriteId(writeId) : protocol);
    }
    context.write(field(5, TType.STRUCT));
    field(6, TType.I64).writeI64(writeId);
    field(7, TType.STRING).writeString(validWriteIds);
    sendRequest();
  }

  /**
   * Commits, or returns the refusal. Hive 4 looks for write conflicts only if the request says that
   * its transaction may lack an EXCL_WRITE lock. Hive 3 always does, and passes over that field.
   */
  Optional<TxnAbortedException> commitUnlessInConflict(long transaction) throws TException {
    CommitTxnRequest request =
        new CommitTxnRequest(transaction) {
          private static final long serialVersionUID = 1L;

          @Override
          public void write(TProtocol out) throws TException {
            super.write(
                new TProtocolDecorator(out) {
                  @Override
                  public void writeFieldStop() throws TException {
                    field(EXCLUSIVE_WRITE_ENABLED, TType.BOOL).writeBool(false);
                    super.writeFieldStop();
                  }
                });
          }
        };
    try {
      new ThriftHiveMetastore.Client(protocol).commit_txn(request);
      return Optional.empty();
    } catch (TxnAbortedException e) {
      // Thrown, it would make the caller ask again, and the second answer names no cause.
      return Optional.of(e);
    }
  }

  /** The client that shares this connection, and so its session settings. */
  IMetaStoreClient getConnection() {
    return connection;
  }

  /** Hive 4 creates a transactional table only for a client that says it can write one. */
  void createTransactional(Table table) throws TException {
    writeCreateRequest("create_table_req", table);
    sendRequest();
  }

  /** Fills {@code result} with {@code table} as the metastore would create it. */
  void translateTable(Table table, Table result) throws TException {
    writeCreateRequest("translate_table_dryrun", table);
    sendRequest(result);
  }

  private void writeCreateRequest(String method, Table table) throws TException {
    beginRequest(method);
    table.write(field(1, TType.STRUCT));
    writeTexts(9, Arrays.asList("HIVEFULLACIDWRITE", "HIVEMANAGEDINSERTWRITE"));
  }

  /** Tells replication of the files that an open transaction has put into one directory. */
  void addWriteNotification(
      long transaction,
      long writeId,
      TableName name,
      List<String> partitionValues,
      InsertEventRequestData files)
      throws TException {
    beginRequest("add_write_notification_log");
    field(1, TType.I64).writeI64(transaction);
    field(2, TType.I64).writeI64(writeId);
    field(3, TType.STRING).writeString(name.database());
    field(4, TType.STRING).writeString(name.table());
    field(5, TType.STRUCT).writeStructBegin(new TStruct());
    field(1, TType.BOOL).writeBool(true);
    writeTexts(2, files.getFilesAdded());
    writeTexts(3, files.getFilesAddedChecksum());
    writeTexts(
        4,
        files.getFilesAdded().stream()
            .map(file -> new Path(file).getParent().getName())
            .collect(Collectors.toList()));
    protocol.writeFieldStop();
    protocol.writeStructEnd();
    if (!partitionValues.isEmpty()) {
      writeTexts(6, partitionValues);
    }
    sendRequest();
  }

  /** Until the transaction ends, the cleaner keeps what a reader of the lower write ids needs. */
  void addToMinHistory(long transaction, TableName name, long minOpenWriteId) throws TException {
    beginCall("add_write_ids_to_min_history");
    field(1, TType.I64).writeI64(transaction);
    field(2, TType.MAP).writeMapBegin(new TMap(TType.STRING, TType.I64, 1));
    protocol.writeString(name.toString());
    protocol.writeI64(minOpenWriteId);
    sendCall();
  }

  private void writeTexts(int id, List<String> texts) throws TException {
    field(id, TType.LIST).writeListBegin(new TList(TType.STRING, texts.size()));
    for (String text : texts) {
      protocol.writeString(text);
    }
  }

  /** For a call whose only argument is a struct. */
  private void beginRequest(String method) throws TException {
    beginCall(method);
    field(1, TType.STRUCT).writeStructBegin(new TStruct());
  }

  private void sendRequest() throws TException {
    sendRequest(null);
  }

  private void sendRequest(TBase<?, ?> result) throws TException {
    protocol.writeFieldStop();
    protocol.writeStructEnd();
    sendCall(result);
  }

  private void beginCall(String method) throws TException {
    protocol.writeMessageBegin(new TMessage(method, TMessageType.CALL, ++sequence));
    protocol.writeStructBegin(new TStruct());
  }

  private void sendCall() throws TException {
    sendCall(null);
  }

  /** Reads the call's return value into {@code result}, unless that is null. */
  private void sendCall(TBase<?, ?> result) throws TException {
    protocol.writeFieldStop();
    protocol.writeStructEnd();
    protocol.writeMessageEnd();
    protocol.getTransport().flush();
    readReply(result);
  }

  /** For a table, the server reads the write id from a field of the table itself. */
  private TProtocol withWriteId(long writeId) {
    return new TProtocolDecorator(protocol) {
      private boolean added;

      @Override
      public void writeStructBegin(TStruct struct) throws TException {
        super.writeStructBegin(struct);
        if (!added) {
          added = true;
          field(TABLE_WRITE_ID, TType.I64).writeI64(writeId);
        }
      }
    };
  }

  private TProtocol field(int id, byte type) throws TException {
    protocol.writeFieldBegin(new TField("", type, (short) id));
    return protocol;
  }

  /** Field 0 is the result. Any other is an exception, and all of those are just a message. */
  private void readReply(TBase<?, ?> result) throws TException {
    if (protocol.readMessageBegin().type == TMessageType.EXCEPTION) {
      throw TApplicationException.readFrom(protocol);
    }
    protocol.readStructBegin();
    MetaException failure = null;
    for (TField field; (field = protocol.readFieldBegin()).type != TType.STOP; ) {
      if (field.id != 0) {
        failure = new MetaException();
        failure.read(protocol);
      } else if (result != null) {
        result.read(protocol);
      } else {
        TProtocolUtil.skip(protocol, field.type);
      }
    }
    protocol.readStructEnd();
    protocol.readMessageEnd();
    // Only now, or the next call would read the rest of this reply.
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() {
    connection.close();
  }
}
