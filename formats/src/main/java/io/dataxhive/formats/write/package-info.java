/**
 * Plans a write and carries it out as far as staged data files: it routes rows to partitions and
 * buckets, keeps within a memory budget, and spills what does not fit. It commits nothing.
 */
package io.dataxhive.formats.write;
