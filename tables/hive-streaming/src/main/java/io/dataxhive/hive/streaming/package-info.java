/**
 * A load that commits as it goes, through Hive's HiveStreamingConnection. That library opens and
 * commits the transactions, and our encoders write their files.
 */
package io.dataxhive.hive.streaming;
