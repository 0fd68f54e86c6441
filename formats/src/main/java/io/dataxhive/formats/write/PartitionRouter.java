package io.dataxhive.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.convert.ValueText;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.RowLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;

/** Finds each row's partition, and keeps one {@code T} for each. Not for several threads. */
public final class PartitionRouter<T> {
  /** Hive itself stops an INSERT at 1,000 by default. */
  public static final int MOST_PARTITIONS = 20_000;

  /** The limit of HDFS and of local disks on one name in a path. */
  private static final int LONGEST_NAME_BYTES = 255;

  private final RowLayout layout;
  private final List<Column> columns;
  private final RowConverter converter;
  private final VectorizedRowBatch values;
  private final Function<PartitionName, T> create;
  private final PartitionName staticPartition;
  private final Map<PartitionName, T> byName = new HashMap<>();
  private final Map<ByteBuffer, T> byValues = new HashMap<>();
  private final ByteSink encoded = new ByteSink(64);
  private ByteBuffer lookup = ByteBuffer.allocate(0);
  private T only;

  public PartitionRouter(RowLayout layout, ValueRules rules, Function<PartitionName, T> create) {
    this.layout = layout;
    this.columns = RowLayout.columnsOf(layout.partitionColumns());
    this.converter = new RowConverter(layout, layout.partitionColumns(), rules, ValueLimits.NONE);
    this.values = Batches.create(converter.schema(), 1);
    this.create = create;
    this.staticPartition = layout.isDynamic() ? null : constantName();
  }

  /** The partition of every row, unless rows choose theirs. Refuses values that do not fit. */
  public static Optional<PartitionName> staticPartition(RowLayout layout, ValueRules rules) {
    return Optional.ofNullable(new PartitionRouter<>(layout, rules, name -> name).staticPartition);
  }

  private PartitionName constantName() {
    converter.appendConstants(values);
    try {
      return name();
    } catch (BadRowException e) {
      throw LoadException.badJob("The %s. Correct the key \"partition\".", e.getMessage());
    }
  }

  public T route(Row row) {
    if (staticPartition != null) {
      if (only == null) {
        only = create.apply(staticPartition);
      }
      return only;
    }
    values.reset();
    converter.append(row, values);
    encoded.truncate(0);
    RowCodec.write(values, 0, encoded);
    if (lookup.array() != encoded.array()) {
      lookup = ByteBuffer.wrap(encoded.array());
    }
    lookup.limit(encoded.size());
    T target = byValues.get(lookup);
    if (target == null) {
      // NULL and empty text differ as values, but share a partition.
      target = byName.computeIfAbsent(name(), this::createWithinLimit);
      byValues.put(ByteBuffer.wrap(Arrays.copyOf(encoded.array(), encoded.size())), target);
    }
    return target;
  }

  /** For rows whose partition is known. */
  T of(PartitionName partition) {
    return byName.computeIfAbsent(partition, create);
  }

  private T createWithinLimit(PartitionName name) {
    if (byName.size() >= MOST_PARTITIONS) {
      throw LoadException.badJob(
          "The rows fall into more than %d partitions, such as %s. Check that the right values feed"
              + " the partition columns, or split the job.",
          MOST_PARTITIONS, name);
    }
    return create.apply(name);
  }

  private PartitionName name() {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      TypeDescription type = columns.get(i).type();
      String text =
          values.cols[i].isNull[0]
              ? ""
              : PartitionName.pad(type, ValueText.of(type, values.cols[i], 0));
      requireUsable(columns.get(i), text);
      texts.add(text.isEmpty() ? PartitionName.NULL_VALUE : text);
    }
    return layout.asRegistered(new PartitionName(Column.names(columns), texts));
  }

  private static void requireUsable(Column column, String text) {
    String directory =
        new PartitionName(Collections.singletonList(column.name()), Collections.singletonList(text))
            .path();
    if (directory.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
      throw new BadRowException(
          column,
          text,
          new BadValueException(
              "its directory's name would pass " + LONGEST_NAME_BYTES + " bytes"));
    }
    if (text.indexOf(0) >= 0) {
      throw new BadRowException(
          column, text, new BadValueException("a directory's name cannot hold the character NUL"));
    }
  }
}
