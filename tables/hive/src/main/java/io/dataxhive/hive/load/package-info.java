/**
 * Puts the lower layers together into a load that runs in one JVM. It connects to the table, plans
 * the write, and picks the commit protocol by the kind of table.
 */
package io.dataxhive.hive.load;
