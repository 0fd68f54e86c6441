/** Offers the tables of a metastore to the runtime. */
package io.dataxhive.hive.catalog;
