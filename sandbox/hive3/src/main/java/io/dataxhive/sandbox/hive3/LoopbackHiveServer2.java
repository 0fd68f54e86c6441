package io.dataxhive.sandbox.hive3;

import java.net.InetAddress;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.HiveMaterializedViewsRegistry;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.cli.thrift.ThriftBinaryCLIService;

/** HiveServer2's Thrift service. Hive 3's own ignores its bind host and takes every interface. */
final class LoopbackHiveServer2 extends ThriftBinaryCLIService {
  private LoopbackHiveServer2(CLIService queries) {
    super(queries, () -> Runtime.getRuntime().halt(1));
    hiveHost = InetAddress.getLoopbackAddress().getHostAddress();
  }

  static void start(HiveConf conf) {
    CLIService queries = new CLIService(null);
    LoopbackHiveServer2 server = new LoopbackHiveServer2(queries);
    queries.init(conf);
    server.init(conf);
    HiveMaterializedViewsRegistry.get().init();
    queries.start();
    server.start();
  }
}
