package io.dataxhive.hdfs;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.util.DriverFolder;
import java.net.MalformedURLException;
import java.sql.Driver;

/** Loads Hive's JDBC driver: the bundled one, or a cluster's own, apart from all other classes. */
final class JdbcDriver {
  private static final String CLASS_NAME = "org.apache.hive.jdbc.HiveDriver";

  private JdbcDriver() {}

  static Driver load(Options options) {
    String folder = options.text("jdbcDriverDir", null);
    try {
      ClassLoader loader =
          folder == null ? JdbcDriver.class.getClassLoader() : DriverFolder.load(folder);
      return loader.loadClass(CLASS_NAME).asSubclass(Driver.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException | MalformedURLException | LinkageError e) {
      throw LoadException.badJob(
          "The jars in \"jdbcDriverDir\" (%s) give no working %s: %s. Put"
              + " hive-jdbc-VERSION-standalone.jar and hadoop-common there.",
          folder, CLASS_NAME, e);
    }
  }
}
