package io.dataxhive.formats.schema;

import java.io.IOException;
import java.io.Serializable;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * All that decides where a table or partition keeps its files and how it reads them. It holds the
 * one rule for whether files that were written for one layout can be read by another.
 */
public final class FileLayout implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String SETTING = "setting.";
  private static final String COLUMN = "column.";
  private static final String FILLED = "filled";
  private static final String LAST_TAKES_REST = "serialization.last.column.takes.rest";

  private final TreeMap<String, String> settings;
  private final ArrayList<String> columns;

  /** The columns from this position on hold only NULL. */
  private final int filled;

  /**
   * @param settings what must stay equal, each under the name that a message gives it
   * @param columns the name and type of each
   */
  public FileLayout(Map<String, String> settings, List<String> columns) {
    this(settings, columns, columns.size());
  }

  private FileLayout(Map<String, String> settings, List<String> columns, int filled) {
    this.settings = new TreeMap<>(settings);
    this.columns = new ArrayList<>(columns);
    this.filled = filled;
  }

  /** The layout of the files that hold these rows, whose last columns may be left NULL. */
  public FileLayout filledBy(RowLayout rows) {
    List<RowLayout.Slot> slots = rows.columns();
    int count = slots.size();
    while (count > 0
        && slots.get(count - 1).field() < 0
        && slots.get(count - 1).constant() == null) {
      count--;
    }
    return new FileLayout(settings, columns, count);
  }

  /**
   * What keeps {@code reader} from reading these files as they were meant, as the end of a sentence
   * about the reader. It may have more columns at its end, or lack some that hold only NULL.
   */
  public Optional<String> whyMisreadBy(FileLayout reader) {
    Set<String> names = new TreeSet<>(settings.keySet());
    names.addAll(reader.settings.keySet());
    for (String name : names) {
      if (!Objects.equals(settings.get(name), reader.settings.get(name))) {
        return differs(name, reader.settings.get(name), settings.get(name));
      }
    }
    int needed = Boolean.parseBoolean(settings.get(LAST_TAKES_REST)) ? columns.size() : filled;
    for (int i = 0; i < columns.size(); i++) {
      String read = i < reader.columns.size() ? reader.columns.get(i) : null;
      if (read == null ? i < needed : !read.equals(columns.get(i))) {
        return differs("column " + (i + 1), read, columns.get(i));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> differs(String name, String read, String written) {
    return Optional.of(
        String.format(
            Locale.ROOT,
            "its %s is %s, but the job's files were written for %s",
            name,
            quote(read),
            quote(written)));
  }

  private static String quote(String value) {
    return value == null ? "none" : '"' + value + '"';
  }

  /** For an engine's checkpoints: every later release reads this. */
  public String toText() {
    Properties text = new Properties();
    settings.forEach((name, value) -> text.setProperty(SETTING + name, value));
    for (int i = 0; i < columns.size(); i++) {
      text.setProperty(COLUMN + i, columns.get(i));
    }
    text.setProperty(FILLED, Integer.toString(filled));
    StringWriter out = new StringWriter();
    try {
      text.store(out, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Without the comment that holds the time.
    return out.toString().replaceFirst("#.*\\R", "");
  }

  public static FileLayout fromText(String stored) {
    Properties text = new Properties();
    try {
      text.load(new StringReader(stored));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> settings = new TreeMap<>();
    text.stringPropertyNames().stream()
        .filter(name -> name.startsWith(SETTING))
        .forEach(name -> settings.put(name.substring(SETTING.length()), text.getProperty(name)));
    List<String> columns = new ArrayList<>();
    while (text.containsKey(COLUMN + columns.size())) {
      columns.add(text.getProperty(COLUMN + columns.size()));
    }
    return new FileLayout(settings, columns, Integer.parseInt(text.getProperty(FILLED)));
  }
}
