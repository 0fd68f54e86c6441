/**
 * Writes delimited text as Hive's LazySimpleSerDe reads it, with the table's delimiters, escape
 * character, null format and encoding. It refuses a value that would read back as another.
 */
package io.dataxhive.formats.text;
