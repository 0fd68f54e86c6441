package io.dataxhive.bench;

import io.trino.tpch.Distributions;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.TextPool;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows that the benchmark writes. Each starts with a bigint, and has a string named note. */
public enum Input {
  NARROW(10_000_000, "id bigint", "note string") {
    @Override
    Object[] row(long id, SplittableRandom random) {
      return new Object[] {id, "user-" + random.nextInt(1_000_000) + "@example.org"};
    }
  },

  LINEITEM(
      6_000_000,
      "id bigint",
      "partkey bigint",
      "suppkey bigint",
      "linenumber int",
      "quantity decimal(12,2)",
      "price decimal(12,2)",
      "discount decimal(12,2)",
      "tax decimal(12,2)",
      "returnflag string",
      "linestatus string",
      "shipdate date",
      "commitdate date",
      "receiptdate date",
      "instruct string",
      "shipmode string",
      "note string") {
    @Override
    public void generate(double scale, int part, int parts, Values out) {
      Distributions distributions = Distributions.getDefaultDistributions();
      for (LineItem item :
          new LineItemGenerator(
              scale, part + 1, parts, distributions, new TextPool(1 << 22, distributions))) {
        out.row(
            item.getOrderKey(),
            item.getPartKey(),
            item.getSupplierKey(),
            (long) item.getLineNumber(),
            cents(item.getQuantity() * 100),
            cents(item.getExtendedPriceInCents()),
            cents(item.getDiscountPercent()),
            cents(item.getTaxPercent()),
            item.getReturnFlag(),
            item.getStatus(),
            day(item.getShipDate()),
            day(item.getCommitDate()),
            day(item.getReceiptDate()),
            item.getShipInstructions(),
            item.getShipMode(),
            item.getComment());
      }
    }
  },

  SPARSE(
      500_000,
      Stream.concat(
              Stream.of("id bigint", "note string"),
              IntStream.range(2, 200).mapToObj(i -> "c" + i + (i % 2 == 0 ? " bigint" : " string")))
          .toArray(String[]::new)) {
    @Override
    Object[] row(long id, SplittableRandom random) {
      Object[] values = new Object[columns().size()];
      values[0] = id;
      values[1] = "row " + id;
      for (int filled = 0; filled < 20; filled++) {
        int column = random.nextInt(2, values.length);
        values[column] =
            column % 2 == 0 ? (Object) random.nextLong(1_000_000) : "tag" + random.nextInt(300);
      }
      return values;
    }
  },

  CHINESE(500_000, "id bigint", "note string") {
    private final String text =
        new SplittableRandom(0)
            .ints(1 << 20, 0, 55)
            .map(root -> 0x4E00 + root * root)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString();

    @Override
    Object[] row(long id, SplittableRandom random) {
      int start = random.nextInt(text.length() - 600);
      return new Object[] {id, text.substring(start, start + random.nextInt(100, 600))};
    }
  },

  TIMES(
      3_000_000,
      "id bigint",
      "created timestamp",
      "updated timestamp",
      "amount decimal(38,10)",
      "rate decimal(28,18)",
      "note string") {
    @Override
    Object[] row(long id, SplittableRandom random) {
      long created = day(20_000) + id * 731;
      return new Object[] {
        id,
        created,
        created + random.nextInt(86_400_000),
        random.nextLong(1L << 40) + "." + random.nextLong(1_000_000_000L, 10_000_000_000L),
        random.nextInt(100)
            + "."
            + random.nextLong(100_000_000_000_000_000L, 1_000_000_000_000_000_000L),
        "order"
      };
    }
  },

  /** A web log. No writer was tuned to it: keep it so. */
  CLICKS(
      2_000_000,
      "id bigint",
      "seen timestamp",
      "visitor string",
      "member bigint",
      "note string",
      "agent string",
      "status int",
      "cached boolean",
      "seconds double") {
    @Override
    Object[] row(long id, SplittableRandom random) {
      long visitor = random.nextInt(200_000) * 0x9E3779B97F4A7C15L;
      return new Object[] {
        id,
        day(20_000) + id / 25 * 1000,
        new UUID(visitor, Long.reverse(visitor)).toString(),
        random.nextInt(3) == 0 ? (Object) (visitor >>> 40) : null,
        "https://shop.example.org/item/" + random.nextInt(90_000) + "?from=" + random.nextInt(40),
        "Mozilla/5.0 (Linux; Android "
            + random.nextInt(9, 16)
            + ") Chrome/"
            + random.nextInt(90, 131),
        random.nextInt(20) == 0 ? 404L : 200L,
        random.nextBoolean(),
        Double.toString(random.nextInt(1, 5000) / 1000.0)
      };
    }
  },

  /** The last column is the partition column. */
  PARTITIONS(3_000_000, "id bigint", "amount decimal(12,2)", "note string", "dt date") {
    @Override
    Object[] row(long id, SplittableRandom random) {
      return new Object[] {
        id,
        cents(random.nextInt(1_000_000)),
        "order " + random.nextInt(50_000),
        day(20_000 + random.nextInt(365))
      };
    }
  },

  STARTUP(1000, "id bigint", "note string") {
    @Override
    Object[] row(long id, SplittableRandom random) {
      return NARROW.row(id, random);
    }
  };

  /** DataX runs at GMT+8, and Addax in the zone of China. */
  public static final ZoneOffset ZONE = ZoneOffset.ofHours(8);

  private final long rows;
  private final String[] columns;

  Input(long rows, String... columns) {
    this.rows = rows;
    this.columns = columns;
  }

  /** Each as "name type". */
  public List<String> columns() {
    return Arrays.asList(columns);
  }

  Object[] row(long id, SplittableRandom random) {
    throw new UnsupportedOperationException(this + " makes its rows in one go");
  }

  /** Makes one of {@code parts} shares of the rows, the same ones each time. */
  public void generate(double scale, int part, int parts, Values out) {
    long total = this == STARTUP ? rows : (long) (rows * scale);
    SplittableRandom random = new SplittableRandom(part);
    for (long id = total * part / parts; id < total * (part + 1) / parts; id++) {
      out.row(row(id, random));
    }
  }

  /**
   * Makes {@code count} changes to the first {@code total} rows, spread evenly over them. Each
   * tenth one is a new row instead.
   */
  public void change(long total, long count, int night, Values out) {
    SplittableRandom random = new SplittableRandom(-night);
    long stride = total / count;
    for (long i = 0; i < count; i++) {
      out.row(
          row(i * stride + random.nextLong(stride) + (i % 10 == 9 ? total * night : 0), random));
    }
  }

  public long rows() {
    return rows;
  }

  private static String cents(long cents) {
    return cents / 100 + (cents % 100 < 10 ? ".0" : ".") + cents % 100;
  }

  private static long day(long epochDay) {
    return (epochDay * 86_400 - ZONE.getTotalSeconds()) * 1000;
  }
}
