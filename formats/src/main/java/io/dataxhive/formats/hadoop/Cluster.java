package io.dataxhive.formats.hadoop;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.util.Background;
import io.dataxhive.api.util.Cleanup;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** The Hadoop settings, the user and the file systems of one job. */
public final class Cluster implements AutoCloseable {
  private final ClusterOptions options;
  private final Configuration conf;
  private final UserGroupInformation user;
  private final Map<String, FileSystem> fileSystems = new HashMap<>();

  private final ScheduledExecutorService renewal = Background.timer("login");

  public Cluster(ClusterOptions options) {
    this.options = options;
    conf = ClusterSettings.load(options);
    HadoopLogin login = HadoopLogin.of(options, conf);
    user = login.user;
    if (login.renewal != null) {
      renewal.scheduleWithFixedDelay(
          () -> Cleanup.attempt("log in again", login.renewal), 1, 1, TimeUnit.SECONDS);
    }
  }

  public Configuration conf() {
    return conf;
  }

  /** Options that reach this cluster from a machine without its site files. */
  public ClusterOptions portableOptions() {
    return options.withSettings(ClusterSettings.forClients(conf));
  }

  public String userName() {
    return user.getShortUserName();
  }

  /** Runs {@code work} as the job's user, and passes on what it throws. */
  public <T> T asUser(PrivilegedExceptionAction<T> work) throws Exception {
    try {
      return user.doAs(work);
    } catch (UndeclaredThrowableException e) {
      throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
    }
  }

  /** The job's own instance, so that closing it disturbs nobody else in the JVM. */
  public synchronized FileSystem fileSystem(Path path) {
    URI uri = path.toUri();
    return fileSystems.computeIfAbsent(
        uri.getScheme() + "://" + uri.getAuthority(),
        root -> {
          try {
            return asUser(() -> open(uri));
          } catch (Exception e) {
            throw LoadException.cluster(
                "open the file system of "
                    + path
                    + " (its settings come from \"confDir\" or \"hadoopConfig\")",
                e);
          }
        });
  }

  /** Not through fs.file.impl: the connectors of object stores need Hadoop's own class there. */
  private FileSystem open(URI uri) throws IOException {
    if (!"file".equals(uri.getScheme()) || conf.get("fs.file.impl") != null) {
      return FileSystem.newInstance(uri, conf);
    }
    FileSystem local = new LocalFiles();
    local.initialize(uri, conf);
    return local;
  }

  @Override
  public synchronized void close() {
    fileSystems.forEach((root, fs) -> Cleanup.attempt("close " + root, fs::close));
    fileSystems.clear();
    renewal.shutdown();
  }
}
