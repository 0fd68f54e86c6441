package io.dataxhive.formats.schema;

import io.dataxhive.api.LoadException;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.fs.Path;

/** Rejects a location from which Hive reads no rows, as a directory name starts with _ or a dot. */
public final class HiddenDirectories {
  private HiddenDirectories() {}

  public static boolean isHidden(String directoryName) {
    return directoryName.startsWith("_") || directoryName.startsWith(".");
  }

  /** Checks the default location of the table's data: its directory, or that of its partitions. */
  public static void requireVisible(TableSchema table, BooleanSupplier isHive4) {
    List<String> columns = Column.names(table.partitionColumns());
    PartitionName example = new PartitionName(columns, Collections.nCopies(columns.size(), "1"));
    Path hidden = findHidden(table, example.under(table.location()), isHive4);
    if (hidden == null) {
      return;
    }
    int partitionLevel = hidden.depth() - table.location().depth();
    if (partitionLevel > 0) {
      throw LoadException.badJob(
          "Hive would read no rows from %s, as it skips the directories of the partition column"
              + " \"%s\", whose name starts with _ or a dot. Create the table with another name for"
              + " that column.",
          table.name(), columns.get(partitionLevel - 1));
    }
    throw newLocationError(table.name().toString(), hidden);
  }

  /** Checks the location of one partition, which may differ from the default. */
  public static void requireVisible(
      TableSchema table, PartitionName partition, Path location, BooleanSupplier isHive4) {
    Path hidden = findHidden(table, location, isHive4);
    if (hidden != null) {
      throw newLocationError(table.describe(partition), hidden);
    }
  }

  private static LoadException newLocationError(String target, Path hidden) {
    return LoadException.badJob(
        "Hive would read no rows from %s, as it skips the directory %s, whose name starts with _ or"
            + " a dot. Move the data to a path without such a name and run ALTER TABLE ... SET"
            + " LOCATION, or drop the table and let \"createTable\" create it again.",
        target, hidden);
  }

  /** Returns the directory that hides the data in {@code location} from Hive, or null. */
  private static Path findHidden(TableSchema table, Path location, BooleanSupplier isHive4) {
    if (!table.isTransactional()) {
      // FileInputFormat filters the input directory's own name. ORC bypasses it except on
      // MapReduce, which is the default engine before Hive 4.
      boolean isSkipped =
          isHidden(location.getName())
              && (table.storage().fileType() != FileType.ORC || !isHive4.getAsBoolean());
      return isSkipped ? location : null;
    }
    // Hive 4's AcidUtils.acidTempDirFilter tests every name in the path.
    for (Path directory = location; directory != null; directory = directory.getParent()) {
      if (isHidden(directory.getName())) {
        return isHive4.getAsBoolean() ? directory : null;
      }
    }
    return null;
  }
}
