/**
 * Commits to tables that are not transactional, and to bare directories, for both writers. {@link
 * io.dataxhive.hive.directory.DirectoryCommitter} renames files under a publish lock and a journal,
 * from which any later job can roll back a dead one.
 */
package io.dataxhive.hive.directory;
