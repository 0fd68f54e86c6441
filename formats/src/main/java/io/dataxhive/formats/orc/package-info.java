/**
 * Writes ORC files, plain or in the row layout of Hive's ACID tables, and joins them stripe by
 * stripe. It builds on ORC's writer, in which it replaces the column writers of the commonest types
 * with faster ones.
 */
package io.dataxhive.formats.orc;
