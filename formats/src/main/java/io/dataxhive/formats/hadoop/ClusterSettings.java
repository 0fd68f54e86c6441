package io.dataxhive.formats.hadoop;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ClusterOptions;
import java.io.File;
import java.net.MalformedURLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Builds Hadoop's configuration from the site files and the job's own settings. */
final class ClusterSettings {
  private static final List<String> SITE_FILES =
      Arrays.asList("core-site.xml", "hdfs-site.xml", "hive-site.xml");

  private ClusterSettings() {}

  static Configuration load(ClusterOptions options) {
    Configuration conf = new Configuration();
    conf.setClassLoader(ClusterSettings.class.getClassLoader());
    SiteFileSyntax syntax = new SiteFileSyntax();
    // Hadoop and Hive's client also read those on the class path.
    SITE_FILES.stream()
        .map(conf::getResource)
        .filter(Objects::nonNull)
        .forEach(syntax::requireWellFormed);

    try {
      for (File file : siteFiles(options)) {
        syntax.requireWellFormed(file.toURI().toURL());
        conf.addResource(new Path(file.toURI()));
      }
      // Hadoop reads the files when it is first asked about them.
      conf.size();
    } catch (LoadException e) {
      throw e;
    } catch (MalformedURLException | RuntimeException e) {
      throw LoadException.cluster("read the site files", e);
    }
    options.hadoopConfig().forEach(conf::set);
    // Hadoop's default tries a silent host for 15 minutes.
    setDefault(conf, "ipc.client.connect.max.retries.on.timeouts", "2");
    // A job closes its own file systems. Hadoop's shutdown hook would do so during its rollback.
    setDefault(conf, "fs.automatic.close", "false");
    return conf;
  }

  static void setDefault(Configuration conf, String key, String value) {
    if (isDefault(conf, key)) {
      conf.set(key, value);
    }
  }

  private static boolean isDefault(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources == null || sources[sources.length - 1].endsWith("-default.xml");
  }

  /**
   * A hive-site.xml often holds the password of the metastore's database, which must not travel.
   */
  static Map<String, String> forClients(Configuration conf) {
    Map<String, String> settings = new HashMap<>();
    for (Map.Entry<String, String> setting : conf) {
      String key = setting.getKey();
      if (!isDefault(conf, key)
          && !key.matches("(javax\\.jdo|datanucleus|hive(?!\\.metastore))\\..*")) {
        settings.put(key, setting.getValue());
      }
    }
    return settings;
  }

  private static List<File> siteFiles(ClusterOptions options) {
    List<File> files = new ArrayList<>();
    if (options.confDirs().isEmpty()) {
      Stream.of("HADOOP_CONF_DIR", "HIVE_CONF_DIR")
          .map(System::getenv)
          .filter(Objects::nonNull)
          .forEach(directory -> files.addAll(siteFilesIn(directory)));
    }
    for (String directory : options.confDirs()) {
      List<File> found = siteFilesIn(directory);
      if (found.isEmpty()) {
        throw LoadException.badJob(
            "The key \"confDir\" names %s, which holds none of %s. Name the folder with the"
                + " cluster's site files.",
            directory, String.join(", ", SITE_FILES));
      }
      files.addAll(found);
    }
    return files;
  }

  private static List<File> siteFilesIn(String directory) {
    return SITE_FILES.stream()
        .map(name -> new File(directory, name))
        .filter(File::isFile)
        .collect(Collectors.toList());
  }
}
