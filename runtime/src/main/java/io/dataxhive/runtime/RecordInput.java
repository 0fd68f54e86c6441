package io.dataxhive.runtime;

import java.util.List;
import java.util.Optional;

/** What a host knows about the records that it passes to {@link JobRunner#openRecordWriter}. */
public interface RecordInput {
  /** Returns the reader's name, for the report. */
  String getReaderName();

  /** Returns the words that follow "the" in a message, if records pass through a transformer. */
  Optional<String> describeTransformers();

  /** Whether each record arrives with as many values as the reader gave it. */
  boolean preservesColumnCount();

  /** Rejects a reader that names {@code fields} in another order. */
  void requireColumnOrder(List<String> fields);

  /** Rejects a reader that lists more or fewer columns than there are {@code fields}. */
  void requireColumnCount(List<String> fields);
}
