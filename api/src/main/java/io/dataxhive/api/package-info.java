/**
 * What all modules share. Nothing in this module imports Hadoop, Hive or a host, so that a small
 * tool can depend on it.
 */
package io.dataxhive.api;
