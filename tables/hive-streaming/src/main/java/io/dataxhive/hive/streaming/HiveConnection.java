package io.dataxhive.hive.streaming;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.api.util.LockWait;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.hive.acid.AcidTable;
import io.dataxhive.hive.metastore.TableClient;
import io.dataxhive.hive.metastore.TransactionManager;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.streaming.HiveStreamingConnection;
import org.apache.hive.streaming.StreamingException;
import org.apache.hive.streaming.TransactionError;

/** A HiveStreamingConnection, with this project's errors and a wait for locks. */
final class HiveConnection {
  /** The connection passes on only bytes, so the row itself goes through the record writer. */
  private static final byte[] NEXT_ROW = {};

  private final TableClient client;
  private final String description;
  private final TransactionManager transactions;
  private final String agent;
  private final DeltaWriter deltas;
  private final HiveStreamingConnection connection;

  private interface Step {
    void run() throws StreamingException;
  }

  HiveConnection(AcidTable table, DeltaWriter deltas) {
    this.client = table.client();
    this.description = client.schema().describe(table.plan().scope());
    this.transactions = table.transactions();
    this.agent = transactions.newAgent();
    this.deltas = deltas;
    Thread.UncaughtExceptionHandler hosts = Thread.getDefaultUncaughtExceptionHandler();
    try {
      // The job has read and checked the site files that count.
      HiveConf.setHiveSiteLocation(null);
      // HiveConf's copying constructor would let its defaults override the site files.
      HiveConf conf = new HiveConf(HiveConnection.class);
      client.metastore().conf().forEach(setting -> conf.set(setting.getKey(), setting.getValue()));
      connection =
          client
              .cluster()
              .asUser(
                  HiveStreamingConnection.newBuilder()
                          .withDatabase(client.schema().name().database())
                          .withTable(client.schema().name().table())
                          .withStaticPartitionValues(
                              table
                                  .plan()
                                  .staticPartition()
                                  .map(PartitionName::values)
                                  .orElse(null))
                          .withAgentInfo(agent)
                          .withRecordWriter(deltas)
                          .withHiveConf(conf)
                      ::connect);
    } catch (Exception e) {
      throw LoadException.cluster("open a streaming connection to " + description, e);
    } finally {
      // connect() installs a handler that would swallow every thread's uncaught exceptions.
      Thread.setDefaultUncaughtExceptionHandler(hosts);
    }
  }

  void begin() {
    LockWait wait = transactions.newWait();
    run(
        "begin a transaction on",
        () -> {
          while (!tryBegin()) {
            connection.abortTransaction();
            wait.pause(transactions.clearDeadHolders());
          }
        });
    deltas.adopt(agent);
  }

  /** The connection never waits for a lock: it fails, with no cause. */
  private boolean tryBegin() throws StreamingException {
    try {
      connection.beginTransaction();
      return true;
    } catch (TransactionError e) {
      if (e.getCause() != null) {
        throw e;
      }
      return false;
    }
  }

  void write(Row row) {
    deltas.offer(row);
    try {
      connection.write(NEXT_ROW);
    } catch (StreamingException e) {
      throw LoadException.cluster("write to " + description, e);
    }
    deltas.throwIfRefused();
  }

  void commit() {
    try {
      run("commit to", connection::commitTransaction);
    } catch (RuntimeException e) {
      transactions.mayBeLeftOpen();
      throw e;
    }
    deltas.committed();
  }

  void abort() {
    run("abort a transaction on", connection::abortTransaction);
    deltas.close();
  }

  void close() {
    Cleanup.attempt(
        "close the streaming connection", () -> run("disconnect from", connection::close));
    deltas.close();
  }

  private void run(String verb, Step step) {
    try {
      client
          .cluster()
          .asUser(
              () -> {
                step.run();
                return null;
              });
    } catch (LoadException e) {
      throw e;
    } catch (Exception e) {
      throw LoadException.cluster(verb + " " + description, e);
    }
  }
}
