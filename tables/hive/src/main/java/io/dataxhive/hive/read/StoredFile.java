package io.dataxhive.hive.read;

import io.dataxhive.formats.codec.Decoder;
import io.dataxhive.formats.codec.RoundTripCheck;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.FileType;
import io.dataxhive.formats.text.SkippedLines;
import io.dataxhive.formats.text.TextDecoder;
import io.dataxhive.hive.acid.ListedFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/**
 * What one data file stores, as opposed to what its table reads from it. Each {@code isRetained}
 * parameter tests the index of a row in the file.
 */
public final class StoredFile {
  private final TableFiles table;
  private final PartitionFiles partition;
  private final ListedFile file;

  private interface BatchVisitor {
    /** A result ends the scan. */
    Optional<String> visit(VectorizedRowBatch batch, BatchRow view, long firstRowIndex);
  }

  public StoredFile(TableFiles table, PartitionFiles partition, ListedFile file) {
    this.table = table;
    this.partition = partition;
    this.file = file;
  }

  /** Passes each retained line of a text file to {@code consumer}, with its {@code columns}. */
  public void forEachLine(
      List<String> columns,
      LongPredicate isRetained,
      SkippedLines skippedLines,
      BiConsumer<BatchRow, ByteBuffer> consumer) {
    PartitionReader reader = table.reader(partition, columns);
    withDecoder(
        reader,
        decoder -> {
          TextDecoder text = (TextDecoder) decoder;
          text.retainLines(skippedLines);
          return scanBatches(
              reader,
              decoder,
              (batch, view, firstRowIndex) -> {
                for (int row = 0; row < batch.size; row++) {
                  if (isRetained.test(firstRowIndex + row)) {
                    consumer.accept(view, text.getLine(view.moveTo(row)));
                  }
                }
                return Optional.empty();
              });
        });
  }

  /** Whether the schema of an ORC or Parquet file has the column, or a text file a value in it. */
  public boolean storesColumn(String name) {
    int column = Column.names(table.table().columns()).indexOf(name);
    if (column >= partition.partition.columns().size()) {
      return false;
    }
    PartitionReader reader = table.reader(partition, Collections.singletonList(name));
    return withDecoder(
            reader,
            decoder ->
                partition.partition.fileType() == FileType.TEXT
                    ? scanBatches(
                        reader,
                        decoder,
                        (batch, view, firstRowIndex) ->
                            Optional.of(name).filter(unused -> hasValue(view)))
                    : Optional.of(name)
                        .filter(
                            unused -> reader.opener.attempt(file, () -> decoder.hasColumn(column))))
        .isPresent();
  }

  private static boolean hasValue(BatchRow view) {
    for (int row = 0; row < view.size(); row++) {
      view.moveTo(row);
      if (!view.isNull(0)) {
        return true;
      }
    }
    return false;
  }

  /** See {@link Decoder#getAverageRowBytes}. */
  public long getAverageRowBytes() {
    return withDecoder(
            table.reader(partition, Collections.emptyList()),
            decoder -> Optional.of(decoder.getAverageRowBytes()))
        .orElse(0L);
  }

  /**
   * Describes data in the retained rows of an ORC or Parquet file that the table's schema cannot
   * represent, and the remedy. Empty if a rewrite with that schema is lossless.
   */
  public Optional<String> findDataLoss(LongPredicate isRetained) {
    PartitionReader reader = table.reader(partition, Collections.emptyList());
    return withDecoder(
        reader,
        decoder -> {
          List<String> unreadFields =
              new ArrayList<>(reader.opener.attempt(file, decoder::listUnreadFields));
          // Some writers repeat a partition's values in its files.
          unreadFields.removeIf(
              field ->
                  partition.partition.name().columns().stream().anyMatch(field::equalsIgnoreCase));
          if (unreadFields.isEmpty()) {
            return findChangedValue(reader, decoder, isRetained);
          }
          String description =
              String.format(
                  "It stores the field \"%s\", which the table lacks. Add that field to the table",
                  unreadFields.get(0));
          return scanBatches(
              reader,
              decoder,
              (batch, view, firstRowIndex) ->
                  LongStream.range(firstRowIndex, firstRowIndex + batch.size).anyMatch(isRetained)
                      ? Optional.of(description)
                      : Optional.empty());
        });
  }

  private Optional<String> findChangedValue(
      PartitionReader reader, Decoder decoder, LongPredicate isRetained) {
    decoder.useStoredTypes();
    List<Column> columns = table.table().columns();
    List<TypeDescription> storedTypes = decoder.schema().getChildren();
    RoundTripCheck[] checks =
        IntStream.range(0, storedTypes.size())
            .mapToObj(
                index ->
                    new RoundTripCheck(columns.get(index), storedTypes.get(index), reader.rules))
            .toArray(RoundTripCheck[]::new);
    if (Arrays.stream(checks).allMatch(RoundTripCheck::isAlwaysLossless)) {
      return Optional.empty();
    }
    return scanBatches(
        reader,
        decoder,
        (batch, view, firstRowIndex) ->
            IntStream.range(0, checks.length)
                .filter(
                    index ->
                        !checks[index].isLossless(
                            batch.cols[index],
                            batch.size,
                            row -> isRetained.test(firstRowIndex + row)))
                .mapToObj(
                    index ->
                        String.format(
                            "It stores column \"%s\" as %s, with a value that the table's type %s"
                                + " cannot represent. Change the column's type to %2$s",
                            columns.get(index).name(),
                            storedTypes.get(index),
                            columns.get(index).type()))
                .findFirst());
  }

  /** Empty if the file has no content. */
  private <T> Optional<T> withDecoder(
      PartitionReader reader, Function<Decoder, Optional<T>> action) {
    List<T> result = new ArrayList<>();
    reader.open(file, 0, Long.MAX_VALUE, decoder -> action.apply(decoder).ifPresent(result::add));
    return result.stream().findFirst();
  }

  private Optional<String> scanBatches(
      PartitionReader reader, Decoder decoder, BatchVisitor visitor) {
    BatchRow view = reader.opener.attempt(file, () -> reader.newView(decoder));
    long firstRowIndex = 0;
    for (VectorizedRowBatch batch; (batch = reader.opener.attempt(file, decoder::next)) != null; ) {
      view.take(batch, row -> true);
      Optional<String> result = visitor.visit(batch, view, firstRowIndex);
      if (result.isPresent()) {
        return result;
      }
      firstRowIndex += batch.size;
    }
    return Optional.empty();
  }
}
