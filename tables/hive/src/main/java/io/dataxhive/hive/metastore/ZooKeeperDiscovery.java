package io.dataxhive.hive.metastore;

import io.dataxhive.api.LoadException;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Finds the metastores of Hive 4 that have registered themselves in ZooKeeper. */
final class ZooKeeperDiscovery {
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)\\s*zookeeper://([^/]+)/*(.*?)[/\\s]*");

  private final String quorum;
  private final int usualPort;
  private final String node;

  private ZooKeeperDiscovery(String quorum, String namespace, Configuration conf) {
    this.quorum = quorum;
    String port = setting(conf, "zookeeper.client.port", "hive.", "2181");
    if (!port.matches("\\d{1,5}")) {
      throw LoadException.badJob(
          "hive.zookeeper.client.port holds \"%s\", which is no port.", port);
    }
    usualPort = Integer.parseInt(port);
    node =
        "/"
            + (namespace.isEmpty()
                ? setting(conf, "zookeeper.namespace", "hive.", "hive_metastore")
                : namespace);
  }

  /** Empty if {@code address} names the metastores themselves. */
  static Optional<ZooKeeperDiscovery> of(String address, boolean isFromSite, Configuration conf) {
    Matcher parts = ADDRESS.matcher(address);
    if (parts.matches()) {
      return Optional.of(new ZooKeeperDiscovery(parts.group(1), parts.group(2), conf));
    }
    String mode = setting(conf, "service.discovery.mode", "hive.metastore.", "");
    return isFromSite && mode.equalsIgnoreCase("zookeeper") && !address.trim().isEmpty()
        ? Optional.of(new ZooKeeperDiscovery(address, "", conf))
        : Optional.empty();
  }

  /** Each has two names, of which the metastore's own wins. */
  private static String setting(
      Configuration conf, String name, String hivesPrefix, String otherwise) {
    return conf.getTrimmed("metastore." + name, conf.getTrimmed(hivesPrefix + name, otherwise));
  }

  /** A comma list of host:port, in random order so that jobs spread over them. */
  String metastores() {
    List<String> failures = new ArrayList<>();
    for (String member : quorum.split(",")) {
      URI uri = MetastoreAddress.parse(member.trim(), usualPort);
      try (Socket socket = MetastoreAddress.connect(uri)) {
        List<String> found = ZooKeeperSession.readChildren(socket, node);
        if (found.isEmpty()) {
          throw LoadException.badJob(
                  "No metastore has registered under %s in the ZooKeeper at %s. Check that name"
                      + " against metastore.zookeeper.namespace, and that the metastore runs.",
                  node, uri.getAuthority())
              .withRetryable(true);
        }
        Collections.shuffle(found);
        return String.join(",", found);
      } catch (EOFException e) {
        failures.add(uri.getAuthority() + " (it closed the connection)");
      } catch (IOException e) {
        failures.add(uri.getAuthority() + MetastoreAddress.reason(e));
      }
    }
    throw LoadException.badJob(
            "No ZooKeeper lists the metastores at %s. Check that address. If ZooKeeper demands TLS"
                + " or a login, name the metastores themselves in \"metaStoreUri\", as"
                + " thrift://host:9083.",
            String.join(" or ", failures))
        .withRetryable(true);
  }
}
