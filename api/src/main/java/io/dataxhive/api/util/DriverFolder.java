package io.dataxhive.api.util;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Loads the jars of a user's JDBC driver apart from all other classes. */
public final class DriverFolder {
  /** DriverManager retains a loader's drivers, so a repeated job must not create another. */
  private static final Map<String, ClassLoader> LOADERS = new HashMap<>();

  private DriverFolder() {}

  public static synchronized ClassLoader load(String folder) throws MalformedURLException {
    if (!LOADERS.containsKey(folder)) {
      LOADERS.put(folder, createLoader(folder));
    }
    return LOADERS.get(folder);
  }

  private static ClassLoader createLoader(String folder) throws MalformedURLException {
    File[] jars =
        Optional.ofNullable(new File(folder).listFiles((parent, name) -> name.endsWith(".jar")))
            .orElse(new File[0]);
    Arrays.sort(jars);
    URL[] urls = new URL[jars.length];
    for (int i = 0; i < jars.length; i++) {
      urls[i] = jars[i].toURI().toURL();
    }
    return new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
  }
}
