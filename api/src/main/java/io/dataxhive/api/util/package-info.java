/** Threads, cleanup, JDBC sessions, SQL quoting and text files. */
package io.dataxhive.api.util;
