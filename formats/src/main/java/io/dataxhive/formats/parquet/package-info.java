/**
 * Writes Parquet files from column batches, with the schema, calendar and timestamps that Hive
 * expects. It encodes the pages itself, and leaves the file's structure to Parquet's library.
 */
package io.dataxhive.formats.parquet;
