package io.dataxhive.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows of every type, with the text that Hive must show for each value. */
final class RandomRows {
  /** What the reader sends, and what Hive shows. */
  private record Value(Object sent, String shown) {
    static Value plain(Object value) {
      return new Value(value, value.toString());
    }
  }

  private record Generator(String type, String select, Supplier<Value> values) {}

  private static final int FLOAT_COLUMN = 6;
  private static final String TEXT = "CAST(%s AS string)";
  private static final String HEX = "hex(CAST(%s AS binary))";
  private static final int[] CHARACTERS = "ab Z09,|\t\n\r\1\2\3\\N\"'%é好😀".codePoints().toArray();

  private final Random random;
  private final TimeZone zone;
  private final List<Generator> kinds;
  private final List<String> sent = new ArrayList<>();
  private final List<String> shown = new ArrayList<>();

  private final int firstTimestampYear;

  RandomRows(long seed, String zone, int count, int firstTimestampYear) {
    this.firstTimestampYear = firstTimestampYear;
    this.random = new Random(seed);
    this.zone = TimeZone.getTimeZone(zone);
    kinds =
        List.of(
            new Generator("boolean", "%s", () -> Value.plain(random.nextBoolean())),
            new Generator("tinyint", TEXT, () -> integer(8)),
            new Generator("smallint", TEXT, () -> integer(16)),
            new Generator("int", TEXT, () -> integer(32)),
            new Generator("bigint", TEXT, () -> integer(64)),
            new Generator("float", "%s", () -> single(Float.intBitsToFloat(random.nextInt()))),
            new Generator(
                "double", "%s", () -> Value.plain(Double.longBitsToDouble(random.nextLong()))),
            new Generator("decimal(7,2)", "%s", () -> decimal(7, 2)),
            new Generator("decimal(18,6)", "%s", () -> decimal(18, 6)),
            new Generator("decimal(38,6)", "%s", () -> decimal(38, 6)),
            new Generator("string", HEX, () -> text(40)),
            new Generator("varchar(5)", HEX, () -> text(5)),
            new Generator("char(4)", TEXT, () -> Value.plain("x好y".substring(random.nextInt(3)))),
            new Generator("binary", "hex(%s)", this::bytes),
            new Generator("date", TEXT, this::date),
            new Generator("timestamp", TEXT, this::timestamp),
            new Generator(
                "array<bigint>",
                "%s",
                () ->
                    Value.plain(
                        many(
                            "[",
                            "]",
                            i -> i == 0 ? integer(64).shown : orNull(integer(64).shown)))),
            new Generator(
                "array<date>",
                "%s",
                () -> Value.plain(many("[", "]", i -> '"' + day(2).toString() + '"'))),
            new Generator(
                "map<string,double>",
                "%s",
                () ->
                    Value.plain(
                        many("{", "}", i -> "\"k" + i + "\":" + orNull("" + random.nextDouble())))),
            new Generator(
                "struct<n:int,at:timestamp,tags:array<string>>",
                "%s",
                () ->
                    Value.plain(
                        "{\"n\":%s,\"at\":\"%s\",\"tags\":%s}"
                            .formatted(
                                integer(32).shown,
                                timestamp().shown,
                                many("[", "]", i -> i == 1 ? "null" : "\"好,\\\"" + i + '"')))));
    for (int id = 0; id < count; id++) {
      List<Value> values = new ArrayList<>(List.of(Value.plain(id)));
      kinds.forEach(
          kind -> values.add(random.nextInt(8) == 0 ? new Value(null, "NULL") : kind.values.get()));
      sent.add(Job.row(values.stream().map(Value::sent).toArray()));
      shown.add(values.stream().map(Value::shown).collect(Collectors.joining("|")));
    }
  }

  /** Each column's name and type. */
  List<Map<String, String>> columns() {
    return IntStream.rangeClosed(0, kinds.size())
        .mapToObj(i -> Map.of("name", "c" + i, "type", i == 0 ? "int" : kinds.get(i - 1).type))
        .toList();
  }

  String definition() {
    return columns().stream()
        .map(column -> column.get("name") + " " + column.get("type"))
        .collect(Collectors.joining(", ", "(", ") "));
  }

  /** Sends the rows in two tasks. */
  Job feed(Job job) {
    int half = sent.size() / 2;
    return job.zone(zone.getID())
        .slice(sent.subList(0, half).toArray(String[]::new))
        .slice(sent.subList(half, sent.size()).toArray(String[]::new));
  }

  List<String> expected() {
    return shown.stream().sorted().toList();
  }

  void assertReadBack(String table) {
    String select =
        IntStream.range(0, kinds.size())
            .mapToObj(i -> kinds.get(i).select.formatted("c" + (i + 1)))
            .collect(Collectors.joining(", "));
    List<String> actual =
        withFloatsRespelled(EndToEnd.query("SELECT c0, %s FROM %s", select, table));
    assertSame(
        EndToEnd.hive.version() == 2
            ? actual.stream().map(RandomRows::withMapsSorted).toList()
            : actual,
        expected());
  }

  /** Hive 2 reads a map of ORC into a hash table. */
  private static String withMapsSorted(String line) {
    return Pattern.compile("(?<=\\{)\"k\\d[^}]*")
        .matcher(line)
        .replaceAll(
            map -> Stream.of(map.group().split(",")).sorted().collect(Collectors.joining(",")));
  }

  /** Selects each column in DuckDB as Hive would show it. Its timestamps end at microseconds. */
  String duckDbColumns() {
    return IntStream.rangeClosed(0, kinds.size())
        .mapToObj(
            i ->
                (switch (i == 0 ? "int" : kinds.get(i - 1).type) {
                      case "string", "varchar(5)", "binary" -> "hex(%s)";
                      case "timestamp" ->
                          "rtrim(rtrim(strftime(%s, '%%Y-%%m-%%d %%H:%%M:%%S.%%f'), '0'), '.')";
                      default ->
                          i > 0 && kinds.get(i - 1).type.contains("<")
                              ? "to_json(%s)::VARCHAR"
                              : "%s";
                    })
                    .formatted("c" + i))
        .collect(Collectors.joining(", "));
  }

  void assertReadByDuckDb(List<List<Object>> rows) {
    UnaryOperator<String> comparable =
        line ->
            Pattern.compile("0\\.\\d{9,}|\\d\\.\\d+[eE]-\\d+")
                .matcher(
                    line.replaceAll("(:\\d\\d\\.\\d{6})\\d+", "$1")
                        .replaceAll("(:\\d\\d)\\.0+\\b", "$1")
                        .replaceAll("(:\\d\\d\\.\\d*[1-9])0+\\b", "$1"))
                .replaceAll(number -> Double.valueOf(number.group()).toString());
    List<String> actual = withFloatsRespelled(rows);
    assertSame(
        actual.stream().map(comparable).toList(), expected().stream().map(comparable).toList());
  }

  /** A float's digits depend on the driver, and on the release of Java that prints them. */
  private static List<String> withFloatsRespelled(List<List<Object>> rows) {
    rows.forEach(
        row ->
            row.set(
                FLOAT_COLUMN,
                row.get(FLOAT_COLUMN) == null
                    ? null
                    : single(Float.parseFloat(row.get(FLOAT_COLUMN).toString())).shown));
    return EndToEnd.lines(rows);
  }

  private static void assertSame(List<String> actual, List<String> expected) {
    assertThat(actual.size()).isEqualTo(expected.size());
    IntStream.range(0, actual.size())
        .forEach(i -> assertThat(actual.get(i)).isEqualTo(expected.get(i)));
  }

  private Value integer(int bits) {
    long edge = random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE;
    long value =
        random.nextInt(10) == 0
            ? edge >> 64 - bits
            : random.nextLong() >> 64 - bits + random.nextInt(bits);
    return new Value(random.nextBoolean() ? value : " " + value + ".0", Long.toString(value));
  }

  /** Hive's driver hands a float over as the double with the same digits. */
  private static Value single(float value) {
    return new Value(value, Double.valueOf(Float.toString(value)).toString());
  }

  private Value decimal(int precision, int scale) {
    BigInteger digits =
        new BigInteger(128, random).mod(BigInteger.TEN.pow(1 + random.nextInt(precision)));
    BigDecimal value = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
    return new Value(value.stripTrailingZeros(), value.toPlainString());
  }

  private Value text(int longest) {
    String text =
        random
            .ints(random.nextInt(longest + 1), 0, CHARACTERS.length)
            .mapToObj(i -> Character.toString(CHARACTERS[i]))
            .collect(Collectors.joining());
    return new Value(text, HexFormat.of().withUpperCase().formatHex(text.getBytes(UTF_8)));
  }

  private Value bytes() {
    byte[] bytes = new byte[1 + random.nextInt(20)];
    random.nextBytes(bytes);
    return new Value(bytes, HexFormat.of().withUpperCase().formatHex(bytes));
  }

  /** Avoids the days that one of the two calendars lacks. */
  private LocalDate day(int firstYear) {
    int year =
        random.nextBoolean()
            ? 1890 + random.nextInt(160)
            : firstYear + random.nextInt(9999 - firstYear);
    return LocalDate.of(year == 1582 ? 1581 : year, 1 + random.nextInt(12), 1 + random.nextInt(28));
  }

  private Value date() {
    String day = day(2).toString();
    return new Value(random.nextBoolean() ? day : new Job.Typed("day", day), day);
  }

  private Value timestamp() {
    boolean asInstant = random.nextBoolean();
    // Summer time skips hours of the night, for which a JDBC reader has no instant.
    LocalDateTime time =
        day(firstTimestampYear)
            .atTime(
                4 + random.nextInt(19),
                random.nextInt(60),
                random.nextInt(60),
                asInstant ? random.nextInt(1000) * 1_000_000 : random.nextInt(1_000_000_000));
    String text =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS")
            .format(time)
            .replaceFirst("\\.?0{0,9}$", "");
    return new Value(asInstant ? new Job.Typed("timestamp", text) : text, text);
  }

  private String many(String open, String close, IntFunction<String> element) {
    return IntStream.rangeClosed(0, random.nextInt(4))
        .mapToObj(element)
        .collect(Collectors.joining(",", open, close));
  }

  private String orNull(String json) {
    return random.nextInt(6) == 0 ? "null" : json;
  }
}
