package io.dataxhive.formats;

import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.formats.convert.Cell;
import io.dataxhive.formats.convert.Moment;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.WallClock;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.Stream;

/** A row of plain Java values. */
public record TestRow(List<Object> values) implements Row {
  public static TestRow of(Object... values) {
    return new TestRow(Arrays.asList(values));
  }

  /** An instant as a source in {@code zone} would send it. */
  public record At(long epochMillis, String zone, boolean isDay) implements Moment {
    @Override
    public WallClock clock() {
      return new WallClock(TimeZone.getTimeZone(zone));
    }

    @Override
    public String text() {
      return "at " + epochMillis;
    }
  }

  /** Columns from "name type" pairs. */
  public static List<Column> columns(String... definitions) {
    return Stream.of(definitions)
        .map(definition -> definition.split(" ", 2))
        .map(parts -> new Column(parts[0], parts[1]))
        .toList();
  }

  public static RowLayout layout(List<Column> columns, List<Column> keys, String partition) {
    return RowLayout.byName(
        columns,
        keys,
        List.of(),
        PartitionSpec.of(new Options(Map.of("partition", partition))),
        "tester");
  }

  @Override
  public int width() {
    return values.size();
  }

  @Override
  public int byteSize() {
    return values.stream().mapToInt(value -> String.valueOf(value).length()).sum();
  }

  @Override
  public boolean isNull(int field) {
    return values.get(field) == null;
  }

  @Override
  public void put(int field, Cell cell) {
    Object value = values.get(field);
    if (value == null) {
      cell.putNull();
    } else if (value instanceof Number number) {
      cell.putLong(number.longValue());
    } else if (value instanceof Boolean truth) {
      cell.putBoolean(truth);
    } else if (value instanceof byte[] bytes) {
      cell.putBytes(bytes);
    } else if (value instanceof Moment moment) {
      cell.putMoment(moment);
    } else {
      cell.putText((String) value);
    }
  }

  @Override
  public String show(int field) {
    return Objects.toString(values.get(field), null);
  }
}
