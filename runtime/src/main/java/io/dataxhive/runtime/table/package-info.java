/**
 * The interfaces that a table format implements, and the values that they exchange with the
 * runtime.
 */
package io.dataxhive.runtime.table;
