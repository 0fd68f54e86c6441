package io.dataxhive.flink;

import io.dataxhive.api.LoadException;
import java.util.ResourceBundle;
import org.apache.flink.runtime.util.EnvironmentInformation;

/**
 * Refuses a Flink that this jar does not fit, or that lacks Hadoop, before a class fails to link.
 */
public final class Installation {
  private Installation() {}

  public static void require() {
    requireFit(
        EnvironmentInformation.getVersion(),
        ResourceBundle.getBundle("io.dataxhive.flink.build").getString("flink.version"));
    try {
      Class.forName("org.apache.hadoop.fs.FileSystem");
    } catch (ClassNotFoundException | LinkageError e) {
      throw LoadException.badJob(
          "Flink cannot load Hadoop (%s). Set HADOOP_CLASSPATH before Flink starts, or put all of"
              + " hadoop-client-api, hadoop-client-runtime and commons-logging in its lib folder.",
          e);
    }
  }

  static void requireFit(String running, String builtFor) {
    String jar = jarFor(running);
    if (jar == null) {
      throw LoadException.badJob(
          "datax-hive runs on Flink 1.20 and 2.x, but this is Flink %s. Use one of those.",
          running);
    }
    if (!jar.equals(jarFor(builtFor))) {
      throw LoadException.badJob(
          "This is Flink %s, but the jar is %s. Replace it with %s. There is one jar for Flink"
              + " 1.20, and one for 2.x.",
          running, jarFor(builtFor), jar);
    }
  }

  private static String jarFor(String version) {
    if (version.matches("1\\.20\\b.*")) {
      return "datax-hive-flink";
    }
    return version.startsWith("2.") ? "datax-hive-flink2" : null;
  }
}
