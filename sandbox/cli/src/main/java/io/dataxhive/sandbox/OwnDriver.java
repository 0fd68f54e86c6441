package io.dataxhive.sandbox;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Connects with the JDBC driver of the server's own release, where it answers no later one. */
final class OwnDriver {
  private static final Map<HiveRelease, Driver> LOADED = new EnumMap<>(HiveRelease.class);

  private OwnDriver() {}

  static synchronized Connection connect(HiveRelease release, String url) throws SQLException {
    Properties login = new Properties();
    login.setProperty("user", System.getProperty("user.name"));
    return LOADED.computeIfAbsent(release, OwnDriver::load).connect(url, login);
  }

  private static Driver load(HiveRelease release) {
    try {
      List<URL> jars = new ArrayList<>();
      for (String jar : release.classPath().split(File.pathSeparator)) {
        jars.add(new File(jar).toURI().toURL());
      }
      return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
          .loadClass("org.apache.hive.jdbc.HiveDriver")
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
