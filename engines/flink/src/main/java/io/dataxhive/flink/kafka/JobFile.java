package io.dataxhive.flink.kafka;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.PropertiesFile;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the job's properties file. Its messages repeat no value, which could be a password. */
final class JobFile {
  private JobFile() {}

  /** Each of {@code overrides} is KEY=VALUE, and wins over the file. */
  static Map<String, String> read(String path, List<String> overrides) {
    Map<String, String> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    keys.putAll(PropertiesFile.read(Paths.get(path), PropertiesFile.JAVA).asMap());
    for (int i = 0; i < overrides.size(); i++) {
      String[] keyAndValue = overrides.get(i).split("=", 2);
      if (keyAndValue.length < 2) {
        throw LoadException.badJob(
            "Argument %d after the job's file is not KEY=VALUE. Flink's own options go before the"
                + " jar.",
            i + 1);
      }
      keys.put(keyAndValue[0].trim(), keyAndValue[1].trim());
    }
    return keys;
  }
}
