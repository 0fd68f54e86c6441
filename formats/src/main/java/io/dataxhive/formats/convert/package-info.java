/**
 * Turns the values of any source into Hive's types, in ORC's column batches, for every file format.
 * A source implements {@link io.dataxhive.formats.convert.Row}, and each column has one converter.
 * A value is stored exactly, or its row is refused with the reason.
 */
package io.dataxhive.formats.convert;
