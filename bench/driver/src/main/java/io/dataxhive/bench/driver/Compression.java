package io.dataxhive.bench.driver;

/** A codec, by its name in each format. */
enum Compression {
  /** Stock hdfswriter has no Snappy for text. */
  SNAPPY("SNAPPY", "SNAPPY", "NONE"),
  DEFLATE("ZLIB", "GZIP", "GZIP"),
  NONE("NONE", "NONE", "NONE");

  final String orc;
  final String parquet;
  final String text;

  Compression(String orc, String parquet, String text) {
    this.orc = orc;
    this.parquet = parquet;
    this.text = text;
  }
}
