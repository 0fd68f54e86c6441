package io.dataxhive.tests;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.AlterPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AlterTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponse;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Iface;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSocket;

/**
 * Makes a metastore of Hive 4 behave as that of HDP 3.1.5 does by its source. The two share the
 * calls that take a write id, and the code that wants capabilities for a new ACID table. This takes
 * away the lock type EXCL_WRITE and the setting by which jobs know Hive 4, and adds HDP's refusal
 * to change COLUMN_STATS_ACCURATE without a write id.
 */
final class HdpMetastore implements AutoCloseable {
  private static final String FLAG = "COLUMN_STATS_ACCURATE";

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  HdpMetastore(String hive4Uri) throws IOException {
    URI hive4 = URI.create(hive4Uri);
    Relay.start(
        () -> {
          while (true) {
            TSocket job = new TSocket(listener.accept());
            Relay.start(() -> serve(job, hive4));
          }
        });
  }

  String uri() {
    return "thrift://127.0.0.1:" + listener.getLocalPort();
  }

  private static Void serve(TSocket job, URI hive4) throws TException {
    try (job;
        TSocket server = new TSocket(hive4.getHost(), hive4.getPort())) {
      server.open();
      Iface real = new ThriftHiveMetastore.Client(new TBinaryProtocol(server));
      var processor =
          new ThriftHiveMetastore.Processor<>(
              (Iface)
                  Proxy.newProxyInstance(
                      Iface.class.getClassLoader(),
                      new Class<?>[] {Iface.class},
                      (proxy, call, arguments) -> answer(real, call, arguments)));
      TProtocol protocol = new TBinaryProtocol(job);
      while (true) {
        processor.process(protocol, protocol);
      }
    }
  }

  private static Object answer(Iface real, Method call, Object[] arguments) throws Throwable {
    Object first = arguments == null ? null : arguments[0];
    if ("metastore.txn.opentxn.timeout".equals(first)) {
      return arguments[1];
    }
    if (first instanceof AlterTableRequest request && !request.isSetValidWriteIdList()) {
      requireSameStatistics(real, request.getTable());
    } else if (first instanceof AlterPartitionsRequest request
        && !request.isSetValidWriteIdList()) {
      requireSameStatistics(real, request.getPartitions());
    } else if (first instanceof String && call.getName().matches("alter_(table|partition).*")) {
      requireSameStatistics(real, arguments[2]);
    }
    if (first instanceof LockRequest request) {
      for (LockComponent component : request.getComponent()) {
        component.setType(inHive4(component.getType()));
      }
    }
    try {
      Object reply = call.invoke(real, arguments);
      if (reply instanceof ShowLocksResponse shown && shown.isSetLocks()) {
        shown.getLocks().stream()
            .filter(lock -> lock.getType() == LockType.EXCL_WRITE)
            .forEach(lock -> lock.setType(LockType.SHARED_WRITE));
      }
      return reply;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static void requireSameStatistics(Iface real, Object altered) throws TException {
    switch (altered) {
      case Table table -> {
        Table stored = stored(real, table.getDbName(), table.getTableName());
        requireSameFlag(stored, stored.getParameters(), table.getParameters());
      }
      case Partition part ->
          requireSameFlag(
              stored(real, part.getDbName(), part.getTableName()),
              real.get_partition(part.getDbName(), part.getTableName(), part.getValues())
                  .getParameters(),
              part.getParameters());
      default -> {
        for (Object each : (List<?>) altered) {
          requireSameStatistics(real, each);
        }
      }
    }
  }

  private static Table stored(Iface real, String database, String table) throws TException {
    GetTableRequest request = new GetTableRequest(database, table);
    request.setCapabilities(HiveMetaStoreClient.VERSION);
    return real.get_table_req(request).getTable();
  }

  private static void requireSameFlag(
      Table table, Map<String, String> before, Map<String, String> after) throws MetaException {
    if (Boolean.parseBoolean(table.getParameters().get("transactional"))
        && !Objects.equals(before.get(FLAG), after.get(FLAG))) {
      throw new MetaException("Cannot change stats state without a write id");
    }
  }

  /** In Hive 3, two locks of the type SHARED_WRITE exclude each other. */
  private static LockType inHive4(LockType type) throws TException {
    if (type == LockType.EXCL_WRITE) {
      throw new TApplicationException(TApplicationException.PROTOCOL_ERROR, "No such lock type");
    }
    return type == LockType.SHARED_WRITE ? LockType.EXCL_WRITE : type;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
