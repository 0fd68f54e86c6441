package io.dataxhive.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.formats.codec.Decoder;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.codec.FileSplit;
import io.dataxhive.formats.codec.Projection;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.Cell;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueLimits;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.convert.ValueText;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.schema.TextSerde;
import io.dataxhive.formats.text.TextDecoder;
import io.dataxhive.formats.text.TextFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded values and lines, with the SerDe classes of Hive 3 and 4 as the judges. */
class SerdeValuesTest {
  private static final int ROWS = Integer.getInteger("serdes.rows", 60);
  private static final String[] PIECES =
      "a;b;é;杭;😀; ;\t;\";\";';\\;\\N;,;|;~;:;§;\1;\2;\3;\0;\n;\r;n;\u2028;{;abcd".split(";");
  private static final List<String> SCALARS =
      List.of(
          ("string varchar(6) char(6) binary boolean tinyint smallint int bigint float double"
                  + " decimal(10,2) decimal(38,18) date timestamp")
              .split(" "));

  private final Random random = new Random(Long.getLong("serdes.seed", 1));
  private final Map<String, String> settings = new HashMap<>();
  private final SoftAssertions softly = new SoftAssertions();
  private int hive;

  @TempDir Path folder;

  /** Values as text, bytes, or lists of parts. A map lists its keys and values in turn. */
  private record Values(List<TypeDescription> types, List<?> values) implements Row {
    @Override
    public int width() {
      return values.size();
    }

    @Override
    public int byteSize() {
      return 0;
    }

    @Override
    public void put(int field, Cell cell) {
      TypeDescription type = types.get(field % types.size());
      switch (values.get(field)) {
        case null -> cell.putNull();
        case byte[] bytes -> cell.putBytes(bytes);
        case List<?> parts when type.getCategory() == TypeDescription.Category.MAP ->
            cell.putMap(half(type, parts, 0), half(type, parts, 1));
        case List<?> parts when type.getCategory() == TypeDescription.Category.LIST ->
            cell.putList(new Values(type.getChildren(), parts));
        case List<?> parts -> cell.putStruct(new Values(type.getChildren(), parts));
        case Object text -> cell.putText(text.toString());
      }
    }

    private static Values half(TypeDescription map, List<?> parts, int side) {
      return new Values(
          List.of(map.getChildren().get(side)),
          IntStream.range(0, parts.size() / 2).mapToObj(i -> parts.get(2 * i + side)).toList());
    }

    @Override
    public String show(int field) {
      return String.valueOf(values.get(field));
    }
  }

  private void use(int version, TextSerde serde, String pairs) {
    hive = version;
    settings.put(TextSerde.PROPERTY, serde.className());
    for (String pair : pairs == null ? new String[0] : pairs.split(" ")) {
      settings.put(pair.split("=", 2)[0], pair.split("=", 2)[1].translateEscapes());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          3; CSV;
          3; CSV; separatorChar=\\t quoteChar=' escapeChar=~ serialization.encoding=GBK
          4; CSV; separatorChar=§ quoteChar=é escapeChar=杭
          4; CSV; quoteChar=\\0 serialization.encoding=GBK
          3; JSON;
          3; HCATALOG_JSON; serialization.encoding=GBK
          4; JSON;
          4; JSON; json.binary.format=rawstring timestamp.formats=yyyy-dd-MM\\sHH:mm:ss
          4; HCATALOG_JSON; serialization.encoding=GBK
          3; CONTRIB_MULTI_DELIMITED; field.delim=||
          3; CONTRIB_MULTI_DELIMITED; field.delim=|~| escape.delim=\\\\
          4; MULTI_DELIMITED; field.delim=:: collection.delim=, mapkey.delim=|
          4; MULTI_DELIMITED; field.delim=a\\2 escape.delim=~ serialization.null.format=nil
          4; MULTI_DELIMITED; field.delim=杭 serialization.encoding=GBK
          """)
  void aValueIsReadBackAsSentOrMakesABadRow(int version, TextSerde serde, String pairs)
      throws Exception {
    use(version, serde, pairs);
    Stream<String> types =
        serde == TextSerde.CSV
            ? Stream.generate(() -> "string").limit(8)
            : SCALARS.stream()
                .flatMap(
                    type ->
                        Stream.of(
                                "%s",
                                "array<%s>",
                                "map<%s,string>",
                                "struct<x:map<int,%1$s>,y:array<%1$s>>")
                            .map(shape -> shape.formatted(type)));
    int landed = 0;
    int sent = 0;
    for (String type : types.toList()) {
      landed += roundTrip(List.of("a " + type, "b string", "c " + type));
      sent += ROWS;
    }
    softly.assertAll();
    assertThat(landed).as("rows that were not bad").isGreaterThan(sent / 5);
  }

  private int roundTrip(List<String> columns) throws Exception {
    TextFormat format = new TextFormat(settings, null, null, "NONE", () -> hive == 4);
    RowConverter checked = converter(columns, format);
    RowConverter plain = converter(columns, ValueLimits.NONE);
    TypeDescription schema = plain.schema();
    VectorizedRowBatch batch = Batches.create(schema, ROWS);
    VectorizedRowBatch asSent = Batches.create(schema, ROWS);
    for (int i = 0; i < ROWS; i++) {
      Row row = new Values(schema.getChildren(), (List<?>) randomParts(schema));
      try {
        checked.append(row, batch);
        plain.append(row, asSent);
      } catch (BadRowException refused) {
        assertThat(batch.size).isEqualTo(asSent.size);
      }
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    Encoder encoder = format.open(new FSDataOutputStream(file, null), schema, 0, 1 << 20);
    encoder.write(batch);
    encoder.finish();

    List<Object> expected = rows(schema, asSent);
    List<String> lines = file.toString(ISO_8859_1).lines().toList();
    List<Object> decoded = decode(columns, file.toByteArray());
    assertThat(lines).hasSameSizeAs(expected).hasSameSizeAs(decoded);
    SerdeJudge judge = new SerdeJudge(hive, settings, columns);
    for (int i = 0; i < lines.size() && softly.errorsCollected().size() < 5; i++) {
      String line = columns + " " + lines.get(i);
      softly
          .assertThat(judge.read(lines.get(i).getBytes(ISO_8859_1)))
          .as("Hive reads %s", line)
          .isEqualTo(expected.get(i));
      softly.assertThat(decoded.get(i)).as("we read %s", line).isEqualTo(expected.get(i));
    }
    return lines.size();
  }

  private static List<Column> parse(List<String> columns) {
    return columns.stream()
        .map(pair -> new Column(pair.split(" ")[0], pair.split(" ")[1]))
        .toList();
  }

  private static RowConverter converter(List<String> columns, ValueLimits limits) {
    RowLayout layout = RowLayout.byPosition(parse(columns));
    return new RowConverter(layout, layout.columns(), ValueRules.standard(), limits);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String text(int most, String... pieces) {
    return Stream.generate(() -> pick(pieces))
        .limit(random.nextInt(most + 1))
        .collect(Collectors.joining());
  }

  private Object randomParts(TypeDescription type) {
    List<TypeDescription> types = type.getChildren();
    int count = type.getCategory() == TypeDescription.Category.STRUCT ? 1 : random.nextInt(3);
    return IntStream.range(0, count * types.size())
        .mapToObj(part -> randomValue(types.get(part % types.size())))
        .toList();
  }

  private Object randomValue(TypeDescription type) {
    if (random.nextInt(8) == 0) {
      return null;
    }
    String day = pick("0001-01-01", "1582-10-10", "1969-12-31", "2027-01-02", "9999-12-31");
    return switch (type.getCategory()) {
      case STRING, VARCHAR, CHAR -> text(3, PIECES);
      case BINARY -> text(3, PIECES).getBytes(random.nextInt(4) == 0 ? ISO_8859_1 : UTF_8);
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> (byte) random.nextInt();
      case SHORT -> (short) random.nextInt();
      case INT -> pick("-2147483648", "2147483647", "0", "" + random.nextInt());
      case LONG -> pick("" + Long.MIN_VALUE, "" + Long.MAX_VALUE, "" + random.nextLong());
      case FLOAT ->
          pick("NaN", "-0.0", "7.038531E-26", "0.1", "" + Float.intBitsToFloat(random.nextInt()));
      case DOUBLE ->
          pick("-Infinity", "-0.0", "2e23", "" + Double.longBitsToDouble(random.nextLong()));
      case DECIMAL ->
          new BigDecimal(
                  new BigInteger(random.nextInt(1, 3 * type.getPrecision()), random),
                  type.getScale())
              .multiply(new BigDecimal(pick("1", "-1")))
              .toPlainString();
      case DATE -> day;
      case TIMESTAMP -> day + pick(" 00:00:00", " 23:59:59.999999999", " 03:04:05.5");
      default -> randomParts(type);
    };
  }

  private static List<Object> rows(TypeDescription schema, VectorizedRowBatch batch) {
    StructColumnVector rows = new StructColumnVector(batch.getMaxSize(), batch.cols);
    return IntStream.range(0, batch.size).mapToObj(row -> value(schema, rows, row)).toList();
  }

  /** In the form of {@link SerdeJudge#read}. */
  private static Object value(TypeDescription type, ColumnVector vector, int index) {
    if (vector.isNull[index]) {
      return null;
    }
    List<TypeDescription> types = type.getChildren();
    List<Object> parts = new ArrayList<>();
    switch (vector) {
      case StructColumnVector struct ->
          IntStream.range(0, types.size())
              .forEach(i -> parts.add(value(types.get(i), struct.fields[i], index)));
      case ListColumnVector list -> {
        for (int i = 0; i < list.lengths[index]; i++) {
          parts.add(value(types.get(0), list.child, (int) list.offsets[index] + i));
        }
      }
      case MapColumnVector map -> {
        for (int i = 0; i < map.lengths[index]; i++) {
          parts.add(value(types.get(0), map.keys, (int) map.offsets[index] + i));
          parts.add(value(types.get(1), map.values, (int) map.offsets[index] + i));
        }
      }
      case BytesColumnVector bytes when type.getCategory() == TypeDescription.Category.BINARY -> {
        int start = bytes.start[index];
        return HexFormat.of().formatHex(bytes.vector[index], start, start + bytes.length[index]);
      }
      default -> {
        return SerdeJudge.canonical(type.toString(), ValueText.of(type, vector, index));
      }
    }
    return parts;
  }

  private List<Object> decode(List<String> columns, byte[] bytes) throws IOException {
    Configuration conf = new Configuration(false);
    Path file = Files.write(folder.resolve("file"), bytes);
    FileSplit split =
        new FileSplit(
            FileSystem.getLocal(conf).getRaw(),
            new org.apache.hadoop.fs.Path(file.toUri()),
            bytes.length,
            0,
            bytes.length);
    BitSet all = new BitSet();
    all.set(0, columns.size());
    ReadRules rules = new ReadRules(hive == 4, conf, () -> ZoneOffset.UTC);
    List<Object> rows = new ArrayList<>();
    try (Decoder decoder =
        new TextDecoder(split, new Projection(parse(columns), all), settings, rules)) {
      for (VectorizedRowBatch batch; (batch = decoder.next()) != null; ) {
        rows.addAll(rows(decoder.schema(), batch));
      }
    }
    return rows;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          3; CSV;
          4; CSV; separatorChar=| quoteChar=' escapeChar=~
          4; CSV; separatorChar=é
          3; CONTRIB_MULTI_DELIMITED; field.delim=||
          4; MULTI_DELIMITED; field.delim=|~| escape.delim=\\\\
          """)
  void anyLineIsSplitAsHiveSplitsIt(int version, TextSerde serde, String pairs) throws Exception {
    use(version, serde, pairs);
    assumeTrue(hive == 3 || SerdeJudge.isHive40());
    List<String> columns = List.of("a string", "b string", "c string");
    String[] pieces = "a;é; ;\";\";';\\;\\N;,;,;|;|;~;|~|;\1".split(";");
    List<String> lines = Stream.generate(() -> text(12, pieces)).limit(30L * ROWS).toList();
    List<Object> decoded = decode(columns, (String.join("\n", lines) + "\n").getBytes(UTF_8));
    SerdeJudge judge = new SerdeJudge(hive, settings, columns);
    for (int i = 0; i < lines.size(); i++) {
      assertThat(decoded.get(i))
          .as(lines.get(i))
          .isEqualTo(judge.read(lines.get(i).getBytes(UTF_8)));
    }
  }

  @ParameterizedTest
  @CsvSource({"3,JSON", "3,HCATALOG_JSON", "4,JSON", "4,HCATALOG_JSON"})
  void jsonOfAnotherKindThanItsColumnIsReadAsHiveReadsIt(int version, TextSerde serde)
      throws Exception {
    use(version, serde, null);
    assumeTrue(hive == 3 || SerdeJudge.isHive40());
    List<String> values =
        List.of(
            """
            null;true;false;0;1;-7;200;70000;5000000000;1.50;-2.9;1e3;"";"abc";"12";" 12 ";"1.5";\
            "true";"TRUE";"YWJj";"2027-01-02";"2027-1-2";"2027-02-30";"2027-01-02 03:04:05.25";\
            "2027-01-02T03:04:05";"é\\u676d\\n";[];[1,null];{};{"x":1,"X":2,"z":[{}]};\
            {"1":1,"2":2.50,"01":3};{"x":1\
            """
                .split(";"));
    for (String type :
        Stream.concat(SCALARS.stream(), Stream.of("array<int>", "map<int,int>", "struct<x:int>"))
            .toList()) {
      List<String> columns = List.of("a " + type, "b int");
      SerdeJudge judge = new SerdeJudge(hive, settings, columns);
      for (String value : values) {
        // Hive 3 loses its place in the line there.
        boolean derails = hive == 3 && value.matches("[\\[{].*") && !type.contains("<");
        if (!derails) {
          compare(judge, columns, "{\"other\":[1],\"A\":" + value + ",\"b\":1}");
        }
      }
    }
    softly.assertAll();
  }

  private void compare(SerdeJudge judge, List<String> columns, String line) throws Exception {
    Object hives;
    try {
      hives = judge.read(line.getBytes(UTF_8));
    } catch (InvocationTargetException hiveFails) {
      // We then fail too, or show no more than the line holds.
      return;
    }
    Object ours;
    try {
      ours = decode(columns, line.getBytes(UTF_8)).get(0);
    } catch (IOException e) {
      ours = e.getMessage();
    }
    softly.assertThat(ours).as("%s %s", columns.get(0), line).isEqualTo(hives);
  }

  @Test
  void aBrokenLineFailsTheRead() {
    use(4, TextSerde.JSON, null);
    Map.of(
            "\n",
            "is empty",
            "[1]",
            "not a JSON object",
            "{\"a\":[",
            "/a",
            "{\"b\":1",
            "end-of-input")
        .forEach(
            (line, cause) ->
                assertThatThrownBy(() -> decode(List.of("a int"), line.getBytes(UTF_8)))
                    .hasMessageContaining(cause));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "4; CSV; ; string; ; a NULL that a value follows",
        "4; CSV; ; string; a\\nb; line break",
        "4; MULTI_DELIMITED; field.delim=||; string; a|; ends in its start",
        "3; JSON; ; double; NaN; no such number",
        "4; JSON; timestamp.formats=yyyy-dd-MM\\sHH:mm:ss; timestamp; 2027-01-02; as 2027-02-01"
      })
  void aBadRowNamesItsCause(
      int version, TextSerde serde, String pairs, String type, String value, String cause) {
    use(version, serde, pairs);
    RowConverter converter =
        converter(
            List.of("a " + type, "b string"),
            new TextFormat(settings, null, null, "NONE", () -> hive == 4));
    Row row =
        new Values(
            converter.schema().getChildren(),
            Arrays.asList(value == null ? null : value.translateEscapes(), "b"));
    assertThatThrownBy(() -> converter.append(row, Batches.create(converter.schema(), 1)))
        .hasMessageContainingAll("column \"a\"", cause);
  }
}
