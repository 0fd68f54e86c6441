package io.dataxhive.runtime.table;

import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.ValueRules;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** A load that inserts, replaces and deletes rows by key, and can commit a source offset. */
public interface KeyedLoad extends Load {
  /** Returns the fields that identify a row. */
  List<String> getKeyNames();

  /** Returns the fields outside the key whose values a mirror can compare with the table's. */
  List<String> getComparableFields();

  /** Returns the key fields in which two instants with one local date-time could be merged. */
  List<String> getLocalTimeSensitiveKeys();

  /**
   * After {@link #begin}: returns the offset that the table has committed, if it is still valid. An
   * invalid offset is deleted.
   *
   * @param findInvalidation returns the reason why the source cannot resume from an offset
   * @param reasonListener receives the reason for an empty result
   */
  Optional<String> loadOffset(
      Function<String, Optional<String>> findInvalidation, Consumer<String> reasonListener);

  /**
   * For a mirror that has received only changed rows: returns a sink for all keys of the source.
   * Its rows have the values of {@link #getKeyNames}, followed by those of {@code comparedFields}.
   */
  Consumer<Row> openKeySink(ValueRules rules, List<String> comparedFields);

  /**
   * After the last key: returns a filter for the keys whose rows the table lacks or has with other
   * values, or empty if there are none. Rows that are written from now on supersede earlier ones.
   */
  Optional<Predicate<Row>> findKeysToFetch(ValueRules rules);

  /** Returns the number of keys that {@link #openKeySink} has received, if it was called. */
  OptionalLong getSourceKeyCount();

  /** After {@link #loadOffset}: sets the offset that {@link #commit} stores. */
  void setNextOffset(String offset);
}
