/**
 * What every commit protocol offers: a {@link io.dataxhive.hive.commit.Destination} that is planned
 * against, a {@link io.dataxhive.hive.commit.Committer} with its three outcomes, and the labels
 * that make a load idempotent.
 */
package io.dataxhive.hive.commit;
