package io.dataxhive.sandbox.hive3;

import io.dataxhive.sandbox.server.LocalWarehouse;
import io.dataxhive.sandbox.server.MetastoreDatabase;
import io.dataxhive.sandbox.server.Owner;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;

/** Runs a metastore and HiveServer2, set up by the hive-site.xml on the class path. */
public final class HiveServers {
  private HiveServers() {}

  /** The arguments are the scripts that make the metastore's schema. */
  public static void main(String[] arguments) throws Exception {
    Owner owner = Owner.connect();
    LocalWarehouse.install();
    Configuration conf = MetastoreConf.newMetastoreConf();
    int port = URI.create(MetastoreConf.getVar(conf, ConfVars.THRIFT_URIS)).getPort();
    MetastoreDatabase.createIfAbsent(
        MetastoreConf.getVar(conf, ConfVars.CONNECT_URL_KEY), arguments);
    LoopbackMetastore.start(port, conf);
    LoopbackHiveServer2.start(new HiveConf());
    owner.reportReady();
  }
}
