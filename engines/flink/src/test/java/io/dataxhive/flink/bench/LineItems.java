package io.dataxhive.flink.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Rows in the shape of TPC-H's lineitem, each of which follows from its number. */
final class LineItems {
  /** Flink and Hive both read this. */
  static final String COLUMNS =
      "orderkey BIGINT, partkey BIGINT, suppkey BIGINT, linenumber INT, quantity DECIMAL(12,2),"
          + " price DECIMAL(12,2), discount DECIMAL(12,2), tax DECIMAL(12,2), returnflag STRING,"
          + " linestatus STRING, shipdate DATE, commitdate DATE, receiptdate DATE, shipinstruct"
          + " STRING, shipmode STRING, remark STRING";

  private static final List<String> WORDS =
      List.of(
          ("carefully final deposits sleep quickly among the ironic packages slyly regular"
                  + " requests haggle above bold pending accounts wake furiously express ideas")
              .split(" "));

  /** As in TPC-H, each remark is a piece of one long text. */
  static final byte[] TEXT =
      new SplittableRandom(1)
          .ints(40_000, 0, WORDS.size())
          .mapToObj(WORDS::get)
          .collect(Collectors.joining(" "))
          .getBytes(UTF_8);

  private LineItems() {}

  /** A value below {@code bound} for one column of one row, cheap beside writing it. */
  static int pick(long row, int column, int bound) {
    long mixed = (row * 32 + column) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 32) * 0xBF58476D1CE4E5B9L;
    return (int) ((mixed >>> 32) * bound >>> 32);
  }

  static long priceCents(long row) {
    return 90_000 + pick(row, 5, 10_000_000);
  }

  static int remarkLength(long row) {
    return 10 + pick(row, 15, 34);
  }

  static int remarkStart(long row) {
    return pick(row, 16, TEXT.length - 44);
  }
}
