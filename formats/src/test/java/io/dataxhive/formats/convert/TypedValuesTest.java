package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.schema.Column;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;

/** An engine's typed values follow the same rules as their text. */
class TypedValuesTest {
  private static final ZoneId ZONE = ZoneId.of("America/Sao_Paulo");

  private static String outcome(String type, BiConsumer<Converter, ColumnVector> put) {
    TypeDescription schema = Column.struct(TestRow.columns("c " + type));
    TypeDescription column = schema.getChildren().get(0);
    ColumnVector vector = Batches.create(schema, 1).cols[0];
    ValueRules rules = new ValueRules(TimeZone.getTimeZone(ZONE), UTF_8, List.of());
    try {
      put.accept(Converter.of(column, rules, ValueLimits.NONE, true), vector);
    } catch (BadValueException e) {
      return "bad: " + e.getMessage();
    }
    if (column.getCategory().isPrimitive()) {
      return ValueText.of(column, vector, 0);
    }
    StringBuilder text = new StringBuilder();
    vector.stringifyValue(text, 0);
    return text.toString();
  }

  private static String fromText(String type, String text) {
    return outcome(type, (converter, vector) -> converter.putText(vector, 0, text));
  }

  @Provide
  Arbitrary<byte[]> nearlyUtf8() {
    return Arbitraries.of(
            0x20, 0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xED, 0xF0, 0xF4,
            0xF8, 0xFF)
        .map(Integer::byteValue)
        .array(byte[].class)
        .ofMaxSize(4);
  }

  @Property(seed = "1", tries = 20_000)
  void utf8IsCheckedAsByTheDecoder(@ForAll("nearlyUtf8") byte[] bytes) {
    byte[] within = new byte[bytes.length + 2];
    System.arraycopy(bytes, 0, within, 1, bytes.length);
    within[bytes.length + 1] = (byte) 0x90;
    for (String type : List.of("string", "char(2)", "varchar(1)")) {
      assertThat(outcome(type, (to, vector) -> to.putUtf8(vector, 0, within, 1, bytes.length)))
          .isEqualTo(outcome(type, (to, vector) -> to.putBytes(vector, 0, bytes)));
    }
  }

  @Property(seed = "1", tries = 2000)
  void decimalsAreAsTheirText(
      @ForAll long unscaled, @ForAll @IntRange(min = -2, max = 20) int scale) {
    BigDecimal value = BigDecimal.valueOf(unscaled, scale);
    for (String type :
        List.of("decimal(4,4)", "decimal(18,2)", "decimal(38,19)", "int", "string")) {
      assertThat(outcome(type, (to, vector) -> to.putDecimal(vector, 0, unscaled, scale)))
          .isEqualTo(outcome(type, (to, vector) -> to.putDecimal(vector, 0, value)))
          .isEqualTo(fromText(type, value.toPlainString()));
    }
  }

  @Property(seed = "1", tries = 2000)
  void instantsAreShownAsByJavaTime(
      @ForAll @LongRange(min = -62_135_500_000L, max = 253_402_200_000L) long second,
      @ForAll @IntRange(max = 999_999_999) int nanos) {
    LocalDateTime wall = LocalDateTime.ofInstant(Instant.ofEpochSecond(second, nanos), ZONE);
    long wallSecond = wall.toEpochSecond(ZoneOffset.UTC);
    long day = wall.toLocalDate().toEpochDay();
    for (String type : List.of("timestamp", "string")) {
      assertThat(outcome(type, (to, vector) -> to.putInstant(vector, 0, second, nanos)))
          .isEqualTo(outcome(type, (to, vector) -> to.putWallClock(vector, 0, wallSecond, nanos)))
          .isEqualTo(fromText("timestamp", wall.toString()));
    }
    for (String type : List.of("date", "string")) {
      assertThat(outcome(type, (to, vector) -> to.putDay(vector, 0, day)))
          .isEqualTo(wall.toLocalDate().toString());
    }
  }

  @Example
  void anInstantIsADateOnlyAtTheStartOfItsDay() {
    // That day had no midnight.
    long start = OffsetDateTime.parse("2017-10-15T01:00-02:00").toEpochSecond();
    assertThat(outcome("date", (to, vector) -> to.putInstant(vector, 0, start, 0)))
        .isEqualTo("2017-10-15");
    assertThat(outcome("date", (to, vector) -> to.putInstant(vector, 0, start + 1, 0)))
        .contains("time of day, which a date would lose");
    long tooLate = LocalDate.of(10_000, 1, 1).toEpochDay();
    assertThat(outcome("date", (to, vector) -> to.putDay(vector, 0, tooLate))).contains("9999");
  }

  @Example
  void doublesKeepTheirValueOrAreRefused() {
    assertThat(outcome("float", (to, vector) -> to.putDouble(vector, 0, 1e39))).contains("large");
    assertThat(outcome("float", (to, vector) -> to.putDouble(vector, 0, 1e-50))).contains("zero");
    assertThat(outcome("float", (to, vector) -> to.putDouble(vector, 0, -0.0))).isEqualTo("-0.0");
    assertThat(outcome("float", (to, vector) -> to.putDouble(vector, 0, 1 / 0.0)))
        .isEqualTo("Infinity");
    assertThat(outcome("int", (to, vector) -> to.putDouble(vector, 0, 1.5))).contains("fraction");
    assertThat(outcome("decimal(9,8)", (to, vector) -> to.putFloat(vector, 0, 0.1f)))
        .isEqualTo("0.1");
  }

  @Example
  void nestedValuesAreAsTheirJson() {
    Row parts = TestRow.of(1, null, 300);
    for (String type : List.of("array<int>", "array<tinyint>")) {
      assertThat(outcome(type, (to, vector) -> to.putList(vector, 0, parts)))
          .isEqualTo(fromText(type, "[1,null,300]"));
    }
    String struct = "struct<a:int,b:date,c:string>";
    assertThat(outcome(struct, (to, vector) -> to.putStruct(vector, 0, parts)))
        .isEqualTo("[1, null, \"300\"]");
    Row keys = TestRow.of("1", "2", "01");
    for (String type : List.of("map<string,int>", "map<int,int>")) {
      assertThat(outcome(type, (to, vector) -> to.putMap(vector, 0, keys, parts)))
          .isEqualTo(fromText(type, "{'1':1,'2':null,'01':300}"));
    }
    assertThat(outcome(struct, (to, vector) -> to.putList(vector, 0, parts)))
        .startsWith("bad: the value is an array");
  }
}
