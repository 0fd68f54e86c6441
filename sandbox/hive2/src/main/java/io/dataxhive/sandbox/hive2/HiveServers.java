package io.dataxhive.sandbox.hive2;

import io.dataxhive.sandbox.server.MetastoreDatabase;
import io.dataxhive.sandbox.server.Owner;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.thrift.TUGIContainingTransport;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.cli.thrift.ThriftBinaryCLIService;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Runs a metastore and HiveServer2, set up by the hive-site.xml on the class path. */
public final class HiveServers {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private HiveServers() {}

  /** The arguments are the scripts that make the metastore's schema. */
  public static void main(String[] arguments) throws Exception {
    Owner owner = Owner.connect();
    HiveConf conf = new HiveConf();
    MetastoreDatabase.createIfAbsent(conf.getVar(ConfVars.METASTORECONNECTURLKEY), arguments);
    startMetastore(conf);
    startHiveServer2(new HiveConf());
    Owner.awaitPort(conf.getIntVar(ConfVars.HIVE_SERVER2_THRIFT_PORT));
    owner.reportReady();
  }

  private static void startMetastore(HiveConf conf) throws Exception {
    int port = URI.create(conf.getVar(ConfVars.METASTOREURIS)).getPort();
    HiveMetaStore.HMSHandler handler = new HiveMetaStore.HMSHandler("sandbox", conf, false);
    TThreadPoolServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(new InetSocketAddress(LOOPBACK, port)))
                .transportFactory(new TUGIContainingTransport.Factory())
                .processor(
                    new TUGIBasedProcessor<>(RetryingHMSHandler.getProxy(conf, handler, false))));
    Owner.startThread("metastore", server::serve);
  }

  private static void startHiveServer2(HiveConf conf) {
    CLIService queries = new CLIService(null);
    ThriftBinaryCLIService server =
        new ThriftBinaryCLIService(queries, () -> Runtime.getRuntime().halt(1)) {
          {
            hiveHost = LOOPBACK.getHostAddress();
          }
        };
    queries.init(conf);
    server.init(conf);
    queries.start();
    server.start();
  }
}
