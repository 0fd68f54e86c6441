package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import io.dataxhive.formats.schema.TableKind;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.RetryingMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.CheckConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.DefaultConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.FireEventRequest;
import org.apache.hadoop.hive.metastore.api.FireEventRequestData;
import org.apache.hadoop.hive.metastore.api.FireEventResponse;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTableResult;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesResult;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NotNullConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.SQLCheckConstraint;
import org.apache.hadoop.hive.metastore.api.SQLDefaultConstraint;
import org.apache.hadoop.hive.metastore.api.SQLNotNullConstraint;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Iface;
import org.apache.thrift.TException;

/**
 * The 3.1 client, speaking to a metastore of Hive 2. It names the interface again because
 * RetryingMetaStoreClient looks only at those of the class itself.
 */
@SuppressWarnings("deprecation") // For methods that it only inherits.
public final class Hive2Client extends HiveMetaStoreClient implements IMetaStoreClient {
  /** What the client puts before the name of a database. */
  private static final String CATALOG_PREFIX = "@hive#";

  /** Hive 2 ignores it, and always hashes by version 1. */
  private static final String BUCKETING_VERSION = "bucketing_version";

  public Hive2Client(Configuration conf) throws MetaException {
    super(conf, null, false);
    translateCalls();
  }

  static IMetaStoreClient retrying(Configuration conf) throws MetaException {
    return RetryingMetaStoreClient.getProxy(
        conf,
        new Class<?>[] {Configuration.class},
        new Object[] {conf},
        Hive2Client.class.getName());
  }

  @Override
  public void reconnect() throws MetaException {
    super.reconnect();
    translateCalls();
  }

  /** Nearly every method of the client names a catalog, so this goes in below all of them. */
  private void translateCalls() {
    try {
      Field calls = HiveMetaStoreClient.class.getDeclaredField("client");
      calls.setAccessible(true);
      Iface server = (Iface) calls.get(this);
      calls.set(
          this,
          Proxy.newProxyInstance(
              Iface.class.getClassLoader(),
              new Class<?>[] {Iface.class},
              (proxy, method, arguments) -> translate(server, method, arguments)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This is not the metastore client of the build", e);
    }
  }

  private static Object translate(Iface server, Method method, Object[] arguments)
      throws Throwable {
    Object first = arguments == null ? null : arguments[0];
    if (first instanceof GetTableRequest) {
      GetTableRequest request = (GetTableRequest) first;
      return new GetTableResult(server.get_table(request.getDbName(), request.getTblName()));
    }
    if (first instanceof GetTablesRequest) {
      GetTablesRequest request = (GetTablesRequest) first;
      return new GetTablesResult(
          server.get_table_objects_by_name(request.getDbName(), request.getTblNames()));
    }
    if (CATALOG_PREFIX.equals(first) && method.getName().equals("get_databases")) {
      return server.get_all_databases();
    }
    if (first instanceof String && ((String) first).startsWith(CATALOG_PREFIX)) {
      arguments[0] = ((String) first).substring(CATALOG_PREFIX.length());
    }
    try {
      return method.invoke(server, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  @Override
  public Table getTable(String catalog, String database, String name) throws TException {
    Table table = super.getTable(catalog, database, name);
    if (HiveTable.kind(table) != TableKind.PLAIN) {
      throw SupportedReleases.oldTransactionalTable(new TableName(database, name));
    }
    table.getParameters().remove(BUCKETING_VERSION);
    return table;
  }

  @Override
  public void createTable(Table table) throws TException {
    table.getParameters().remove(BUCKETING_VERSION);
    super.createTable(table);
  }

  @Override
  public List<SQLCheckConstraint> getCheckConstraints(CheckConstraintsRequest request) {
    return Collections.emptyList();
  }

  @Override
  public List<SQLNotNullConstraint> getNotNullConstraints(NotNullConstraintsRequest request) {
    return Collections.emptyList();
  }

  @Override
  public List<SQLDefaultConstraint> getDefaultConstraints(DefaultConstraintsRequest request) {
    return Collections.emptyList();
  }

  /** Hive 2 would want a write to go with any lock on a table that is called transactional. */
  @Override
  public LockResponse lock(LockRequest request) throws TException {
    request.getComponent().forEach(component -> component.setIsTransactional(false));
    return super.lock(request);
  }

  @Override
  public FireEventResponse fireListenerEvent(FireEventRequest request) throws TException {
    FireEventRequest older = request.deepCopy();
    older.setData(
        FireEventRequestData.insertData(RawClient.forHive2(request.getData().getInsertData())));
    return super.fireListenerEvent(older);
  }
}
