package io.dataxhive.sandbox.hadoop;

import io.dataxhive.sandbox.server.Owner;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs two NameNodes and a DataNode, set up by the site files on the class path. */
public final class HdfsServers {
  private HdfsServers() {}

  /** Each request from the owner is for a failover. */
  public static void main(String[] arguments) throws Exception {
    Owner owner = Owner.connect();
    Configuration conf = new HdfsConfiguration();
    MiniDFSCluster cluster =
        new MiniDFSCluster.Builder(conf, owner.folder().resolve("data").toFile())
            .nnTopology(topology(conf))
            .build();
    int active = 0;
    cluster.transitionToActive(active);
    if (UserGroupInformation.isSecurityEnabled()) {
      saveSuperuserToken(new Path(owner.folder().resolve("superuser.token").toUri()));
    }
    while (true) {
      owner.reportReady();
      owner.awaitRequest();
      int stopped = active;
      active = 1 - stopped;
      cluster.shutdownNameNode(stopped);
      cluster.transitionToActive(active);
      cluster.restartNameNode(stopped, false);
      awaitBlockReport(cluster, stopped);
    }
  }

  private static MiniDFSNNTopology topology(Configuration conf) {
    String service = conf.get("dfs.nameservices");
    MiniDFSNNTopology.NSConf nameNodes = new MiniDFSNNTopology.NSConf(service);
    for (String id : conf.getStrings("dfs.ha.namenodes." + service)) {
      String address = conf.get("dfs.namenode.rpc-address." + service + "." + id);
      nameNodes.addNN(
          new MiniDFSNNTopology.NNConf(id)
              .setIpcPort(NetUtils.createSocketAddr(address).getPort()));
    }
    return new MiniDFSNNTopology().addNameservice(nameNodes);
  }

  private static void saveSuperuserToken(Path file) throws IOException {
    Configuration conf = new HdfsConfiguration();
    Credentials credentials = new Credentials();
    try (FileSystem hdfs = FileSystem.newInstance(conf)) {
      hdfs.addDelegationTokens("hdfs", credentials);
    }
    credentials.writeTokenStorageFile(file, conf);
  }

  /** Until then, the NameNode could not take over again. */
  private static void awaitBlockReport(MiniDFSCluster cluster, int nameNode)
      throws InterruptedException {
    while (cluster.getNamesystem(nameNode).getNumLiveDataNodes() == 0
        || cluster.getNamesystem(nameNode).isInSafeMode()) {
      Thread.sleep(20);
    }
  }
}
