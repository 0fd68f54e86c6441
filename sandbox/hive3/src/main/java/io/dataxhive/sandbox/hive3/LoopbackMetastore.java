package io.dataxhive.sandbox.hive3;

import io.dataxhive.sandbox.server.Owner;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.hadoop.hive.metastore.security.TUGIContainingTransport;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.server.ServerContext;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TServerEventHandler;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TTransport;

/**
 * Hive's handler and background threads behind a socket on loopback. Hive 3's own launcher takes
 * every interface, and keeps private the other steps that are needed here.
 */
final class LoopbackMetastore {
  private LoopbackMetastore() {}

  static void start(int port, Configuration conf) throws Exception {
    Field remote = HiveMetaStore.class.getDeclaredField("isMetaStoreRemote");
    remote.setAccessible(true);
    remote.set(null, true);

    TThreadPoolServer.Args parts =
        new TThreadPoolServer.Args(
            new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), port)));
    if (MetastoreConf.getBoolVar(conf, ConfVars.USE_THRIFT_SASL)) {
      HadoopThriftAuthBridge.Server kerberos = logIn(conf);
      parts.transportFactory(
          kerberos.createTransportFactory(MetaStoreUtils.getMetaStoreSaslProperties(conf, false)));
      parts.processor(kerberos.wrapProcessor(new ThriftHiveMetastore.Processor<>(handler(conf))));
    } else {
      parts.transportFactory(new TUGIContainingTransport.Factory());
      parts.processor(new TUGIBasedProcessor<>(handler(conf)));
    }
    TServer server = new TThreadPoolServer(parts);
    server.setServerEventHandler(new ConnectionCleanup());
    Owner.startThread("metastore", server::serve);

    Lock lock = new ReentrantLock();
    AtomicBoolean serving = new AtomicBoolean(true);
    callLauncher("startMetaStoreThreads", conf, lock, lock.newCondition(), serving);
  }

  private static HadoopThriftAuthBridge.Server logIn(Configuration conf) throws Exception {
    String principal = MetastoreConf.getVar(conf, ConfVars.KERBEROS_PRINCIPAL);
    return HadoopThriftAuthBridge.getBridge()
        .createServer(
            MetastoreConf.getVar(conf, ConfVars.KERBEROS_KEYTAB_FILE), principal, principal);
  }

  private static IHMSHandler handler(Configuration conf) throws Exception {
    return RetryingHMSHandler.getProxy(
        conf, new HiveMetaStore.HMSHandler("sandbox", conf, false), false);
  }

  private static void callLauncher(String name, Object... arguments) {
    Method method =
        Arrays.stream(HiveMetaStore.class.getDeclaredMethods())
            .filter(candidate -> candidate.getName().equals(name))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("HiveMetaStore has no method " + name));
    method.setAccessible(true);
    try {
      method.invoke(null, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The handler keeps a client's state in its thread, which goes on to serve other clients. */
  private static final class ConnectionCleanup implements TServerEventHandler {
    @Override
    public void deleteContext(ServerContext context, TProtocol input, TProtocol output) {
      callLauncher("cleanupRawStore");
    }

    @Override
    public ServerContext createContext(TProtocol input, TProtocol output) {
      return null;
    }

    @Override
    public void processContext(ServerContext context, TTransport input, TTransport output) {}

    @Override
    public void preServe() {}
  }
}
