/**
 * The client of Hive's metastore: tables, partitions, statistics, events, transactions and locks.
 * It finds out what each server can do, and decides nothing about files.
 */
package io.dataxhive.hive.metastore;
