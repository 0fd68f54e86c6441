/**
 * Reads the tables of a source database: their schemas, and their rows as exact values. It knows
 * neither DataX nor Hive's files. {@link io.dataxhive.jdbc.MultiShardScan} shares one table's rows
 * out among channels, and a {@code SourceDatabase} speaks to one kind of server.
 */
package io.dataxhive.jdbc;
