package io.dataxhive.sandbox.hive4;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A ZooKeeper on loopback, in which the metastore registers itself. */
final class OwnZooKeeper {
  private static final int TICK_MILLIS = 2000;
  private static final int CONNECTIONS = 100;

  private OwnZooKeeper() {}

  /** Does nothing unless the metastore's settings have sandbox.zookeeper.port. */
  static void startIfAsked(Configuration metastore) throws IOException, InterruptedException {
    int port = metastore.getInt("sandbox.zookeeper.port", 0);
    if (port != 0) {
      File data = new File("zookeeper");
      InetAddress loopback = InetAddress.getLoopbackAddress();
      ServerCnxnFactory.createFactory(new InetSocketAddress(loopback, port), CONNECTIONS)
          .startup(new ZooKeeperServer(data, data, TICK_MILLIS));
      metastore.set("metastore.service.discovery.mode", "zookeeper");
      metastore.set("metastore.thrift.uris", loopback.getHostAddress() + ":" + port);
    }
  }
}
