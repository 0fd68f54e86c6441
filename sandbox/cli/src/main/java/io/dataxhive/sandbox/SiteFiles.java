package io.dataxhive.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads and writes the sandbox's Hadoop-style settings. */
public final class SiteFiles {
  private SiteFiles() {}

  /** The settings in a resource, in which $DIR stands for the server's folder. */
  static Map<String, String> defaults(String resource, Path folder) throws IOException {
    Properties defaults = new Properties();
    try (InputStream in = SiteFiles.class.getResourceAsStream("/" + resource + ".properties")) {
      defaults.load(in);
    }
    Map<String, String> settings = new TreeMap<>();
    defaults
        .stringPropertyNames()
        .forEach(
            key -> settings.put(key, defaults.getProperty(key).replace("$DIR", folder.toString())));
    return settings;
  }

  static void write(Path file, Map<String, String> settings) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, xml(settings));
  }

  /** Shares settings out between core-site.xml and hdfs-site.xml, as a cluster does. */
  static void writeHadoop(Path confDir, Map<String, String> settings) throws IOException {
    Map<String, String> core = new TreeMap<>();
    Map<String, String> hdfs = new TreeMap<>();
    settings.forEach((key, value) -> (key.startsWith("dfs.") ? hdfs : core).put(key, value));
    write(confDir.resolve("core-site.xml"), core);
    write(confDir.resolve("hdfs-site.xml"), hdfs);
  }

  public static String xml(Map<String, String> settings) {
    return settings.entrySet().stream()
        .map(
            setting ->
                "  <property><name>%s</name><value>%s</value></property>\n"
                    .formatted(
                        setting.getKey(),
                        setting.getValue().replace("&", "&amp;").replace("<", "&lt;")))
        .collect(Collectors.joining("", "<configuration>\n", "</configuration>\n"));
  }
}
