package io.dataxhive.hive.directory;

import io.dataxhive.formats.hadoop.Storage;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Gives files names that are not taken, in the way that Hive does: 000000_0_copy_1. */
final class FreeNames {
  /** The extension follows hdfswriter's prefix, which ends in __ and may contain dots. */
  private static final Pattern NAME = Pattern.compile("(?s)((?:.*__)?.*?)(?:_copy_\\d+)?(\\..*)?");

  private static final Pattern CHECKSUM = Pattern.compile("^\\.(.+)\\.crc$");
  private static final Pattern HIVES_OWN = Pattern.compile("\\d{6}_0(_copy_\\d{1,6})?(\\..*)?");

  private final Storage storage;
  private final Map<Path, Set<String>> taken = new HashMap<>();

  /** For each name that was taken, the last number that a copy of it got. */
  private final Map<Path, Integer> copies = new HashMap<>();

  FreeNames(Storage storage) {
    this.storage = storage;
  }

  /** Whether Hive's own writers might choose this name too. */
  static boolean isHives(String name) {
    return HIVES_OWN.matcher(name).matches();
  }

  /** Reserves {@code name} in a directory, or else the first free copy of it. */
  Path claim(Path directory, String name) {
    Set<String> names = taken.computeIfAbsent(directory, this::list);
    String free = name;
    while (!names.add(free)) {
      free = copy(name, copies.merge(Storage.child(directory, copy(name, 0)), 1, Integer::sum));
    }
    return Storage.child(directory, free);
  }

  static String copy(String name, int number) {
    Matcher parts = NAME.matcher(name);
    parts.matches();
    return parts.group(1) + "_copy_" + number + Objects.toString(parts.group(2), "");
  }

  private Set<String> list(Path directory) {
    return storage.list(directory).stream()
        // On a local disk, Hive would check a new file against the checksum that an old one left.
        .map(entry -> CHECKSUM.matcher(entry.getPath().getName()).replaceFirst("$1"))
        .collect(Collectors.toSet());
  }
}
