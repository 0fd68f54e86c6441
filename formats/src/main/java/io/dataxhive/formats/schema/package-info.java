/**
 * Describes a table as plain values: its schema, its partitions and buckets, and which value of a
 * record goes to which column. {@link io.dataxhive.formats.schema.FileLayout} holds the one rule
 * for whether files that were written for one table can be read by another.
 */
package io.dataxhive.formats.schema;
