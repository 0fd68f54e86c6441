/**
 * Reads a table from its files: one snapshot of them, cut into splits, with deleted rows left out
 * by their row ids.
 */
package io.dataxhive.hive.read;
