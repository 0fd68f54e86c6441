package io.dataxhive.spark.app;

import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.rpc.RpcEnv;
import scala.Option;

/**
 * A standalone cluster in this JVM, whose workers start executors in JVMs of their own. Spark's
 * local-cluster would not do: it has one host, and a speculative attempt needs another.
 */
final class TwoHosts {
  private static final int ANY_PORT = 0;
  private static final int CORES = 1;
  private static final int MEGABYTES = 1024;

  private TwoHosts() {}

  /** Returns the master's URL. */
  static String start() {
    SparkConf conf = new SparkConf();
    RpcEnv master = Master.startRpcEnvAndEndpoint("127.0.0.1", ANY_PORT, ANY_PORT, conf)._1();
    String[] urls = {master.address().toSparkURL()};
    for (int host = 1; host <= 2; host++) {
      Worker.startRpcEnvAndEndpoint(
          "127.0.0." + host,
          ANY_PORT,
          ANY_PORT,
          CORES,
          MEGABYTES,
          urls,
          "work",
          Option.apply(host),
          conf,
          Option.empty());
    }
    return urls[0];
  }
}
