package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.hadoop.Cluster;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.RetryingMetaStoreClient;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.ConfigValSecurityException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.PrimaryKeysRequest;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;

/** One connection to the metastore. It connects again when the connection is lost. */
public final class Metastore implements AutoCloseable {
  private static final int HANDSHAKE_SECONDS = 15;
  private static final int DEADLOCK_ATTEMPTS = 5;

  private final Cluster cluster;
  private final Configuration conf;
  private final boolean hive2;
  private final IMetaStoreClient client;
  private final Capabilities capabilities;
  private RawClient rawClient;
  private final Map<String, String> serverSettings = new HashMap<>();

  /** One or more requests. */
  public interface Call<T> {
    T on(IMetaStoreClient client) throws TException;
  }

  /** Requests that only the raw client can make. */
  interface RawCall<T> {
    T on(RawClient client) throws TException;
  }

  /** The same, with no result. */
  interface RawCommand {
    void on(RawClient client) throws TException;
  }

  /** Requests with no result. */
  public interface Command {
    void on(IMetaStoreClient client) throws TException;
  }

  private Metastore(Cluster cluster, Configuration conf, boolean hive2) throws Exception {
    this.cluster = cluster;
    this.conf = conf;
    this.hive2 = hive2;
    this.client =
        cluster.asUser(
            () ->
                hive2 ? Hive2Client.retrying(conf) : RetryingMetaStoreClient.getProxy(conf, false));
    this.capabilities =
        new Capabilities(
            MetastoreConf.getVar(conf, ConfVars.THRIFT_URIS),
            setting -> !serverSetting(setting, "").isEmpty());
  }

  /** Connects to {@code uris}, or if that is empty to what the site files name. */
  public static Metastore connect(Cluster cluster, String uris) {
    Configuration conf = new Configuration(cluster.conf());
    String resolved = MetastoreAddress.resolve(uris, conf);
    set(conf, ConfVars.THRIFT_URIS, resolved);
    set(conf, ConfVars.THRIFT_URI_SELECTION, "SEQUENTIAL");
    // A cluster's site file names hook classes that only its servers have.
    set(conf, ConfVars.FILTER_HOOK, ConfVars.FILTER_HOOK.getDefaultVal().toString());
    if (MetastoreConf.getIntVar(conf, ConfVars.THRIFT_FAILURE_RETRIES) < 3) {
      set(conf, ConfVars.THRIFT_FAILURE_RETRIES, "3");
    }
    Metastore metastore = handshake(cluster, conf, resolved);
    try {
      if (metastore.hive2) {
        metastore.requireUsableHive2(resolved);
      }
      return metastore;
    } catch (RuntimeException e) {
      metastore.close();
      throw e;
    }
  }

  private static Metastore handshake(Cluster cluster, Configuration conf, String resolved) {
    try {
      return Background.within(
          HANDSHAKE_SECONDS,
          () -> {
            Metastore metastore = new Metastore(cluster, conf, false);
            // Catalogs came with Hive 3.
            if (!metastore.serverSetting(ConfVars.CATALOG_DEFAULT.getVarname(), "").isEmpty()) {
              return metastore;
            }
            metastore.close();
            return new Metastore(cluster, conf, true);
          });
    } catch (ExecutionException | TimeoutException e) {
      throw new LoadException(
          LoadException.Kind.BAD_JOB,
          "What listens at "
              + resolved
              + " does not answer as a Hive metastore. Check that \"metaStoreUri\" has the"
              + " metastore's port (usually 9083, not HiveServer2's 10000). "
              + LoadException.KERBEROS_HINT,
          e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw LoadException.cluster("connect to " + resolved, e);
    }
  }

  private void requireUsableHive2(String address) {
    if (!catalog().equals(Warehouse.DEFAULT_CATALOG_NAME)) {
      throw SupportedReleases.noCatalogs(catalog());
    }
    run(
        "ask the metastore for its release",
        connected -> {
          try {
            // This call came with Hive 2.1, and does not mind a table that is missing.
            connected.getPrimaryKeys(new PrimaryKeysRequest("default", "datax_hive"));
          } catch (TException e) {
            if (isUnknownMethod(e)) {
              throw SupportedReleases.tooOld(address);
            }
          }
        });
  }

  /** Each setting has two names, and site files use either. */
  private static void set(Configuration conf, ConfVars setting, String value) {
    conf.set(setting.getVarname(), value);
    conf.set(setting.getHiveName(), value);
  }

  /** A second connection, for calls that must not queue behind this one's. */
  public Metastore another() {
    try {
      return new Metastore(cluster, conf, hive2);
    } catch (Exception e) {
      throw LoadException.cluster("connect to the metastore", e);
    }
  }

  /** The cluster's settings, with this metastore's address. */
  public Configuration conf() {
    return conf;
  }

  public Cluster getCluster() {
    return cluster;
  }

  public String userName() {
    return cluster.userName();
  }

  private synchronized String serverSetting(String key, String otherwise) {
    return serverSettings.computeIfAbsent(
        key,
        unknown ->
            call(
                "read the metastore's settings",
                client -> {
                  try {
                    return client.getConfigValue(key, otherwise);
                  } catch (ConfigValSecurityException hive2KnowsNoSuchPrefix) {
                    return otherwise;
                  }
                }));
  }

  /** Hive 2 has neither catalogs nor write ids, and counts old days by the Julian calendar. */
  public boolean isHive2() {
    return hive2;
  }

  /**
   * Whether Hive's statements take their locks here. By default those of Hive 2 do not: its
   * metastore may then lack the tables for locks, and never ends those of a dead job.
   */
  public boolean keepsLocks() {
    String key = "hive.txn.manager";
    return !hive2
        || conf.get(key, "").contains("DbTxnManager")
        || serverSetting(key, "").contains("DbTxnManager");
  }

  /** How long the server keeps a transaction that sends no heartbeat. */
  long transactionTimeoutMillis() {
    Configuration server = new Configuration(false);
    set(server, ConfVars.TXN_TIMEOUT, serverSetting(ConfVars.TXN_TIMEOUT.getHiveName(), "300s"));
    return MetastoreConf.getTimeVar(server, ConfVars.TXN_TIMEOUT, TimeUnit.MILLISECONDS);
  }

  /** How many partitions one request may ask for. */
  int partitionRequestLimit() {
    int limit =
        Integer.parseInt(
            serverSetting(ConfVars.LIMIT_PARTITION_REQUEST.getHiveName(), "-1").trim());
    return limit > 0 ? limit : Integer.MAX_VALUE;
  }

  /** Whether the job's site files or the server ask writers to announce their files. */
  boolean wantsWriteEvents() {
    String key = "hive.metastore.dml.events";
    return conf.getBoolean(key, false) || Boolean.parseBoolean(serverSetting(key, "false").trim());
  }

  /** The catalog in which tables are looked up. */
  String catalog() {
    return MetaStoreUtils.getDefaultCatalog(conf);
  }

  boolean isInServersCatalog() {
    return catalog().equalsIgnoreCase(serverSetting(ConfVars.CATALOG_DEFAULT.getVarname(), "hive"));
  }

  public Capabilities capabilities() {
    return capabilities;
  }

  /** Makes requests that need an ability. Returns false if the metastore lacks it. */
  boolean tryRaw(Capability capability, String action, RawCommand command) {
    return capabilities.attempt(
        capability,
        () ->
            raw(
                action,
                client -> {
                  try {
                    command.on(client);
                    return true;
                  } catch (TApplicationException e) {
                    if (isUnknownMethod(e)) {
                      return false;
                    }
                    throw e;
                  }
                }));
  }

  private static boolean isUnknownMethod(Exception failure) {
    return failure instanceof TApplicationException
        && ((TApplicationException) failure).getType() == TApplicationException.UNKNOWN_METHOD;
  }

  /** Connects again once, as the connection may have lain idle for hours. */
  synchronized <T> T raw(String action, RawCall<T> call) {
    return call(
        action,
        retrying -> {
          try {
            return call.on(rawClient());
          } catch (TException lost) {
            closeRawClient();
            // Waits, as the retrying client does, for a metastore that is starting again.
            retrying.getConfigValue(ConfVars.TXN_TIMEOUT.getHiveName(), "");
            return call.on(rawClient());
          }
        });
  }

  private RawClient rawClient() throws MetaException {
    if (rawClient == null) {
      rawClient = new RawClient(conf);
    }
    return rawClient;
  }

  private void closeRawClient() {
    if (rawClient != null) {
      Cleanup.attempt("close a metastore connection", rawClient::close);
      rawClient = null;
    }
  }

  /** Runs the call; a failure says that {@code action} could not be done, and keeps its cause. */
  public synchronized <T> T call(String action, Call<T> call) {
    try {
      return cluster.asUser(() -> outlastingDeadlocks(call));
    } catch (LoadException e) {
      throw e;
    } catch (Exception e) {
      if (isUnknownMethod(e)) {
        throw SupportedReleases.missingCall(action, e.getMessage());
      }
      throw LoadException.cluster(action, e);
    }
  }

  /**
   * Where its database ends a deadlock by rolling a request back, Hive 4 fails to return to its
   * savepoint. Its own retries do not know that message.
   */
  private <T> T outlastingDeadlocks(Call<T> call) throws TException {
    for (int attempt = 1; ; attempt++) {
      try {
        return call.on(client);
      } catch (MetaException e) {
        if (attempt == DEADLOCK_ATTEMPTS
            || !String.valueOf(e.getMessage()).contains("rolling back to savepoint")) {
          throw e;
        }
      }
    }
  }

  public void run(String action, Command command) {
    call(
        action,
        connected -> {
          command.on(connected);
          return null;
        });
  }

  @Override
  public synchronized void close() {
    closeRawClient();
    Cleanup.attempt("close the metastore connection", client::close);
  }
}
