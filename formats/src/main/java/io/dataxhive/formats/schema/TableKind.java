package io.dataxhive.formats.schema;

/** Whether a table is transactional, which decides how new files become its rows. */
public enum TableKind {
  FULL_ACID,
  INSERT_ONLY,
  PLAIN
}
