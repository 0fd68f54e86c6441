/**
 * Reaches a Hadoop cluster: its site files, the job's login, and file operations that fail with a
 * clear message. It knows nothing of tables.
 */
package io.dataxhive.formats.hadoop;
