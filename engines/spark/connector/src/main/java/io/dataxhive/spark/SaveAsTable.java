package io.dataxhive.spark;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Recognises DataFrameWriter.saveAsTable by the stack. To overwrite, it drops a table directly,
 * before it makes any plan or calls any writer, so nothing else can stop it in time.
 */
final class SaveAsTable {
  /** From Spark 4.0 on the writer is in the package "classic", and from 4.1 a command drops. */
  private static final Pattern SAVE =
      Pattern.compile(
          "org\\.apache\\.spark\\.sql\\..*(DataFrameWriter\\.saveAsTable\\w*|SaveAsV1TableCommand\\.run)");

  private SaveAsTable() {}

  /** For shortName(), which Spark also calls while it searches for any other format. */
  static boolean hasChosenThisFormat() {
    List<String> calls = calls();
    int asked = calls.indexOf(DataxHiveSource.class.getName() + ".shortName");
    return innermostSave(calls) >= 0 && calls.get(asked + 1).endsWith(".lookupDataSourceV2");
  }

  /** It analyzes its target, and no other table, just before it drops it. */
  static boolean isAnalyzingWhatItWillDrop() {
    List<String> calls = calls();
    int save = innermostSave(calls);
    return save > 0 && calls.get(save - 1).endsWith(".SparkSession.table");
  }

  private static int innermostSave(List<String> calls) {
    return IntStream.range(0, calls.size())
        .filter(i -> SAVE.matcher(calls.get(i)).matches())
        .findFirst()
        .orElse(-1);
  }

  /** The innermost is first. */
  private static List<String> calls() {
    return Arrays.stream(Thread.currentThread().getStackTrace())
        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
        .collect(Collectors.toList());
  }
}
