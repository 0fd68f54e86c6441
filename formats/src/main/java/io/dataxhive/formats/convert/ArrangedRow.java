package io.dataxhive.formats.convert;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A row whose values are put in the order of a table's columns, with NULL for any that it lacks.
 */
public final class ArrangedRow implements Row {
  private final Row row;
  private final int[] positions;

  private ArrangedRow(Row row, int[] positions) {
    this.row = row;
    this.positions = positions;
  }

  /**
   * @param width how many values {@code row} has
   * @param positions those of {@link NameMatch}; null keeps the row's own order
   */
  public static Row of(Row row, int width, int[] positions) {
    return positions == null || Arrays.equals(positions, IntStream.range(0, width).toArray())
        ? row
        : new ArrangedRow(row, positions);
  }

  @Override
  public int width() {
    return positions.length;
  }

  @Override
  public int byteSize() {
    return row.byteSize();
  }

  @Override
  public boolean isNull(int field) {
    return positions[field] == NameMatch.NOT_SENT || row.isNull(positions[field]);
  }

  @Override
  public void put(int field, Cell cell) {
    if (positions[field] == NameMatch.NOT_SENT) {
      cell.putNull();
    } else {
      row.put(positions[field], cell);
    }
  }

  @Override
  public String show(int field) {
    return positions[field] == NameMatch.NOT_SENT ? null : row.show(positions[field]);
  }
}
