package io.dataxhive.sandbox.hive4;

import io.dataxhive.sandbox.server.LocalWarehouse;
import io.dataxhive.sandbox.server.MetastoreDatabase;
import io.dataxhive.sandbox.server.Owner;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.hive.service.server.HiveServer2;

/** Runs a metastore and HiveServer2, set up by the hive-site.xml on the class path. */
public final class HiveServers {
  private HiveServers() {}

  /** The arguments are the scripts that make the metastore's schema. */
  public static void main(String[] arguments) throws Exception {
    Owner owner = Owner.connect();
    LocalWarehouse.install();
    Configuration conf = MetastoreConf.newMetastoreConf();
    int port = URI.create(MetastoreConf.getVar(conf, MetastoreConf.ConfVars.THRIFT_URIS)).getPort();
    // With a URI, the metastore's own threads would call it over the network before it is up.
    conf.set("hive.metastore.uris", "");
    conf.set("metastore.hmshandler.proxy", OrderedLocks.class.getName());
    OwnZooKeeper.startIfAsked(conf);
    MetastoreDatabase.createIfAbsent(
        MetastoreConf.getVar(conf, MetastoreConf.ConfVars.CONNECT_URL_KEY), arguments);
    Owner.startThread(
        "metastore",
        () ->
            HiveMetaStore.startMetaStore(
                port, HadoopThriftAuthBridge.getBridge(), conf, true, null));
    HiveConf hiveConf = new HiveConf();
    Owner.awaitPort(port);
    HiveServer2 server = new HiveServer2();
    server.init(hiveConf);
    server.start();
    owner.reportReady();
  }
}
