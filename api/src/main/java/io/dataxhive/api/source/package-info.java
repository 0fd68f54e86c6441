/** The interfaces that a source implements, and the schemas and exact values that it returns. */
package io.dataxhive.api.source;
