/** The targets of hdfswriter: a directory, or a table that HiveServer2 loads with LOAD DATA. */
package io.dataxhive.hdfs;
