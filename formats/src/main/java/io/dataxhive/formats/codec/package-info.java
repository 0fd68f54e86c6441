/**
 * Writes column batches to files. This package holds the interfaces of a format and its encoder,
 * and what the formats share: codecs, dictionaries and parallel compression. It knows nothing of
 * partitions or commits.
 */
package io.dataxhive.formats.codec;
