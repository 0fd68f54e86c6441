/**
 * Commits to full ACID and insert-only tables. {@link io.dataxhive.hive.acid.AcidCommit} is the
 * protocol from top to bottom, {@link io.dataxhive.hive.acid.AcidLayout} has Hive's directory
 * names, and {@link io.dataxhive.hive.acid.AcidRecovery} cleans up after dead jobs.
 */
package io.dataxhive.hive.acid;
