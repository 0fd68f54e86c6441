package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.Source;
import io.dataxhive.formats.hadoop.HadoopSecurityMode;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.TableStatus;
import io.dataxhive.runtime.table.TargetOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The states of a job's tables, as aligned columns. */
final class StatusTable {
  private static final String NO_VALUE = "-";

  private final List<List<String>> rows = new ArrayList<>();
  private boolean hasOrphanedResources;
  private int exitCode = ExitCode.SUCCESS;

  private StatusTable() {
    rows.add(List.of("TABLE", "LAST WRITE", "OFFSET", "OFFSET AGE", "DELTAS", "ORPHANED"));
  }

  /** It opens no connection to a source. */
  static StatusTable collect(
      JobDefinition job, BiFunction<Catalog, TargetOptions, List<TableStatus>> action) {
    StatusTable table = new StatusTable();
    for (PluginPair pair : job.getPairs()) {
      TargetOptions options = new TargetOptions(pair.getWriterOptions());
      try (Source source = pair.openSource().orElseThrow();
          Catalog catalog = pair.openCatalog(options)) {
        action.apply(catalog, options).forEach(status -> table.addRow(status, source));
      }
      HadoopSecurityMode.reset();
    }
    return table;
  }

  private void addRow(TableStatus status, Source source) {
    if (status.getFailure().isPresent()) {
      LoadException failure = status.getFailure().get();
      ConsoleLog.printFailure(status.getName() + ": " + failure.getMessage(), failure);
      exitCode = ExitCode.FAILURE;
      return;
    }
    List<String> orphaned = status.getOrphanedResources();
    hasOrphanedResources |= !orphaned.isEmpty();
    Optional<TableStatus.Offset> offset = status.getOffset();
    rows.add(
        List.of(
            status.getName(),
            status.getLastWriteTime().map(ConsoleLog::formatTime).orElse(NO_VALUE),
            offset.map(stored -> source.formatOffset(stored.getValue())).orElse(NO_VALUE),
            offset
                .map(stored -> formatAge(Duration.between(stored.getCommitTime(), Instant.now())))
                .orElse(NO_VALUE),
            Long.toString(status.getDeltaCount()),
            orphaned.isEmpty() ? NO_VALUE : String.join("; ", orphaned)));
  }

  private static String formatAge(Duration age) {
    return Duration.ofSeconds(Math.max(0, age.toSeconds()))
        .toString()
        .substring("PT".length())
        .toLowerCase(Locale.ROOT);
  }

  boolean hasOrphanedResources() {
    return hasOrphanedResources;
  }

  int getExitCode() {
    return exitCode;
  }

  void print() {
    String format =
        IntStream.range(0, rows.getFirst().size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(1))
            .mapToObj(length -> "%-" + length + "s")
            .collect(Collectors.joining("  "));
    for (List<String> row : rows) {
      System.out.println(
          ConsoleLog.escapeControls(format.formatted(row.toArray()).stripTrailing()));
    }
    if (rows.size() == 1 && exitCode == ExitCode.SUCCESS) {
      ConsoleLog.printLine("datax-hive: no table in Hive matches the writer's \"table\"");
    }
  }
}
