package io.dataxhive.hive.distributed;

import io.dataxhive.formats.schema.FileLayout;
import java.util.List;
import java.util.Map;

/** Makes a worker's result that a test can tell from others. */
public final class NumberedFiles {
  private NumberedFiles() {}

  public static TaskFiles of(int number) {
    return new TaskFiles(
        Integer.toString(number), "plan", new FileLayout(Map.of(), List.of()), List.of());
  }

  public static int numberOf(TaskFiles files) {
    return Integer.parseInt(files.directory);
  }
}
