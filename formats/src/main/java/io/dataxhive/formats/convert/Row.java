package io.dataxhive.formats.convert;

/** A record of whichever engine supplies the data, or the parts of a nested value in one. */
public interface Row {
  int width();

  /** Roughly how many bytes the values take, which bounds the size of a batch. */
  int byteSize();

  /** Lets a wide row's null be passed over. A row that always says no is only slower. */
  default boolean isNull(int field) {
    return false;
  }

  /** Hands one value to the method of {@code cell} that fits its kind. */
  void put(int field, Cell cell);

  /** The value as an error message shows it. */
  String show(int field);
}
