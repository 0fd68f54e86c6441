package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys "tables" and "excludeTables": names in any letter case, in which * is any text. */
final class TablePatterns {
  private final List<String> included;
  private final List<String> excluded;

  TablePatterns(List<String> included, List<String> excluded) {
    this.included = included;
    this.excluded = excluded;
  }

  boolean isEmpty() {
    return included.isEmpty();
  }

  /**
   * Returns the selected names of {@code sourceTables}, in their order, and then those of {@code
   * missingTables}. Rejects an item that matches nothing, as it is probably misspelled.
   *
   * @param missingTables tables that were loaded before, and that the source no longer lists
   * @param mayBeMissing whether an item of "tables" may match only {@code missingTables}
   * @param otherRelations supplies the views and partitions, which need no exclusion
   */
  List<String> select(
      List<String> sourceTables,
      List<String> missingTables,
      boolean mayBeMissing,
      Supplier<List<String>> otherRelations) {
    List<String> tables = new ArrayList<>(sourceTables);
    tables.addAll(missingTables);
    Set<String> excludedTables = new HashSet<>();
    for (String pattern : items(excluded, tables)) {
      List<String> matches = matches(pattern, tables);
      if (matches.isEmpty()
          && !pattern.isEmpty()
          && !pattern.contains("*")
          && matches(pattern, otherRelations.get()).isEmpty()) {
        throw LoadException.badJob(
            "\"%s\" in \"excludeTables\" names neither a table of the source nor one that was"
                + " loaded before. Correct or remove it. %s",
            pattern, Spelling.suggest(pattern, tables));
      }
      excludedTables.addAll(matches);
    }
    Set<String> selected = new HashSet<>();
    Set<String> unusable = new HashSet<>(mayBeMissing ? Collections.emptyList() : missingTables);
    unusable.removeAll(excludedTables);
    for (String pattern : items(included, tables)) {
      List<String> matches = matches(pattern, tables);
      if (unusable.containsAll(matches)) {
        throw LoadException.badJob(
            "\"%s\" in \"tables\" matches no table of the source. %s",
            pattern, Spelling.suggest(pattern, sourceTables));
      }
      selected.addAll(matches);
    }
    selected.removeAll(excludedTables);
    if (selected.isEmpty()) {
      throw LoadException.badJob(
          "\"excludeTables\" leaves out every table that \"tables\" matches. Correct one of them.");
    }
    return tables.stream().filter(selected::contains).collect(Collectors.toList());
  }

  /** An item may be a list with commas, unless a table has that very name. */
  private static List<String> items(List<String> given, List<String> tables) {
    return given.stream()
        .flatMap(item -> tables.contains(item) ? Stream.of(item) : Stream.of(item.split(",")))
        .map(String::trim)
        .collect(Collectors.toList());
  }

  /** An exact name picks one of two tables that differ only in letter case. */
  private static List<String> matches(String pattern, List<String> tables) {
    if (tables.contains(pattern) && !pattern.contains("*")) {
      return Collections.singletonList(pattern);
    }
    Pattern compiled =
        Pattern.compile(
            Stream.of(pattern.split("\\*+", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*")),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    return tables.stream()
        .filter(table -> compiled.matcher(table).matches())
        .collect(Collectors.toList());
  }
}
