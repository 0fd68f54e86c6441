package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;

/** Reads and tries the metastore's URIs, so that a wrong one fails at once and by name. */
final class MetastoreAddress {
  private static final int DEFAULT_PORT = 9083;
  private static final int CONNECT_MILLIS = 5000;
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)(?:thrift://)?([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?");

  private MetastoreAddress() {}

  /**
   * Returns the metastores' URIs as a comma list that starts with one that answers.
   *
   * @param given the job's own key, or if that is empty the site files decide
   */
  static String resolve(String given, Configuration conf) {
    String named = given.isEmpty() ? MetastoreConf.getVar(conf, ConfVars.THRIFT_URIS) : given;
    return resolve(
        ZooKeeperDiscovery.of(named, given.isEmpty(), conf)
            .map(ZooKeeperDiscovery::metastores)
            .orElse(named));
  }

  private static String resolve(String given) {
    List<URI> uris =
        Arrays.stream(given.split(","))
            .map(String::trim)
            .filter(uri -> !uri.isEmpty())
            .map(uri -> parse(uri, DEFAULT_PORT))
            .collect(Collectors.toList());
    if (uris.isEmpty()) {
      throw LoadException.badJob(
          "The key \"metaStoreUri\" is missing, and no hive-site.xml gives hive.metastore.uris. Set"
              + " it, for example to \"thrift://host:9083\", or set \"confDir\".");
    }
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < uris.size(); i++) {
      try {
        connect(uris.get(i)).close();
        Collections.rotate(uris, -i);
        return uris.stream().map(URI::toString).collect(Collectors.joining(","));
      } catch (IOException e) {
        failures.add(uris.get(i) + reason(e));
      }
    }
    throw LoadException.badJob(
            "No metastore answers at %s. Check \"metaStoreUri\" against hive.metastore.uris in"
                + " hive-site.xml, and that the metastore runs.",
            String.join(" or ", failures))
        .withRetryable(true);
  }

  /** A read waits as long as the connecting may take. */
  static Socket connect(URI uri) throws IOException {
    Socket socket = new Socket();
    try {
      socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()), CONNECT_MILLIS);
      socket.setSoTimeout(CONNECT_MILLIS);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** In brackets, to follow an address. */
  static String reason(IOException failure) {
    return " ("
        + (failure instanceof UnknownHostException ? "unknown host" : failure.getMessage())
        + ")";
  }

  static URI parse(String text, int usualPort) {
    Matcher address = ADDRESS.matcher(text);
    if (address.matches()) {
      int port = address.group(2) == null ? usualPort : Integer.parseInt(address.group(2));
      URI uri = URI.create("thrift://" + address.group(1) + ":" + port);
      if (uri.getHost() != null && port <= 0xFFFF) {
        return uri;
      }
    }
    // A JDBC URL is the usual mistake, and may carry a password.
    throw LoadException.badJob(
        "The key \"metaStoreUri\" holds \"%s\", which is no metastore URI. Write it as"
            + " thrift://host:9083; it is not HiveServer2's JDBC URL.",
        text.replaceFirst("^(.*?//)?.*@", "$1...@").replaceFirst("[;?].*", "..."));
  }
}
