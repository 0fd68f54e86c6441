/**
 * Runs Hive 2's metastore and HiveServer2 in one process, on Java 8. Hive 2 would listen on every
 * address, so the sockets are opened here, on loopback.
 */
package io.dataxhive.sandbox.hive2;
