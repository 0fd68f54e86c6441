package io.dataxhive.formats.convert;

import static io.dataxhive.formats.convert.Conversions.outcome;
import static io.dataxhive.formats.convert.Conversions.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.TestRow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** The fast paths against the JDK's slow and certain ones. */
class ConverterPropertiesTest {
  @Provide
  Arbitrary<String> numbers() {
    Arbitrary<String> digits =
        Arbitraries.strings().withChars("0123456789999").ofMinLength(1).ofMaxLength(21);
    return Arbitraries.of("", "-")
        .flatMap(
            sign ->
                digits.flatMap(
                    whole ->
                        digits
                            .map(fraction -> "." + fraction)
                            .injectNull(0.3)
                            .map(rest -> sign + whole + Objects.toString(rest, ""))));
  }

  @Provide
  Arbitrary<String> zones() {
    return Arbitraries.of("UTC", "Asia/Shanghai", "America/New_York", "Asia/Kathmandu");
  }

  @Property(seed = "1", tries = 5000)
  void decimalsAreExact(
      @ForAll("numbers") String text,
      @ForAll @IntRange(min = 1, max = 38) int precision,
      @ForAll @IntRange(max = 38) int anyScale) {
    int scale = anyScale % (precision + 1);
    BigDecimal rounded = new BigDecimal(text).setScale(scale, RoundingMode.HALF_UP);
    String type = "decimal(" + precision + "," + scale + ")";
    String expected =
        rounded.precision() > precision ? "bad" : rounded.stripTrailingZeros().toPlainString();
    assertThat(outcome(type, text, Conversions.rules().withRoundDecimals(true)))
        .isEqualTo(expected);
    assertThat(outcome(type, text))
        .isEqualTo(rounded.compareTo(new BigDecimal(text)) == 0 ? expected : "bad");
  }

  @Provide
  Arbitrary<Long> timeLikeIntegers() {
    Arbitrary<Long> anyLength =
        Arbitraries.strings()
            .withChars("0001122379")
            .ofMinLength(1)
            .ofMaxLength(17)
            .map(Long::valueOf);
    return Arbitraries.oneOf(anyLength, anyLength.map(value -> -value), Arbitraries.longs());
  }

  @Property(seed = "8", tries = 5000)
  void digitsMeanTheSameTimeAsTextAndAsANumber(@ForAll("timeLikeIntegers") long digits) {
    for (ValueRules rules : List.of(Conversions.rules(), Conversions.rules("yyyyMMddHHmm"))) {
      for (String type : List.of("date", "timestamp")) {
        assertThat(outcome(type, digits, rules))
            .isEqualTo(outcome(type, Long.toString(digits), rules));
      }
    }
  }

  /** Hive compares and hashes a decimal by its parts, so they must be those that it would pick. */
  @Property(seed = "7", tries = 20_000)
  void wideDecimalsHaveHivesOwnParts(@ForAll("nearlyPlain") String text) {
    HiveDecimalWritable read = new HiveDecimalWritable("-7.25");

    boolean plain = new PlainDecimal(38, 19).read(text, read);

    assertThat(plain).isEqualTo(text.matches("-?0*\\d{1,19}(\\.\\d{0,19})?"));
    if (plain) {
      assertThat(read).usingRecursiveComparison().isEqualTo(new HiveDecimalWritable(text));
    }
  }

  @Provide
  Arbitrary<String> nearlyPlain() {
    return Arbitraries.oneOf(
        numbers(), Arbitraries.strings().withChars("00019-.e ").ofMaxLength(7));
  }

  @Property(seed = "2", tries = 3000)
  void integersAreExactOrBad(@ForAll("numbers") String text) {
    BigDecimal value = new BigDecimal(text).stripTrailingZeros();
    boolean fits = value.scale() <= 0 && value.toBigInteger().bitLength() < 64;
    assertThat(outcome("bigint", text)).isEqualTo(fits ? value.toPlainString() : "bad");
  }

  @Property(seed = "3", tries = 5000)
  void floatingPointIsTheNearest(@ForAll("numbers") String text) {
    assertThat(Double.valueOf(stored("double", text))).isEqualTo(Double.valueOf(text));
    assertThat(Float.valueOf(stored("float", text))).isEqualTo(Float.valueOf(text));
  }

  @Property(seed = "4")
  void textIsUtf8(@ForAll List<@IntRange(max = Character.MAX_CODE_POINT) Integer> codePoints) {
    String text =
        codePoints.stream()
            .filter(c -> Character.getType(c) != Character.SURROGATE)
            .map(Character::toString)
            .collect(Collectors.joining());
    assertThat(stored("string", text)).isEqualTo(text);
    assertThat(stored("string", text.repeat(100))).isEqualTo(text.repeat(100));
  }

  @Property(seed = "5", tries = 3000)
  void instantsShowWhatTheirSourceShowed(
      @ForAll @LongRange(min = -62_000_000_000L, max = 253_000_000_000L) long second,
      @ForAll("zones") String zone) {
    DateFormat source = new SimpleDateFormat("yyyy-MM-dd HH:mm:ss", Locale.ROOT);
    source.setTimeZone(TimeZone.getTimeZone(zone));
    String shown = source.format(second * 1000);
    boolean julianLeapDay =
        shown.matches("\\d\\d00-02-29.*") && Integer.parseInt(shown.substring(0, 2)) % 4 != 0;
    assertThat(outcome("timestamp", new TestRow.At(second * 1000, zone, false)))
        .isEqualTo(julianLeapDay ? "bad" : shown);
    assertThat(outcome("timestamp", shown)).isEqualTo(julianLeapDay ? "bad" : shown);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.strings().withChars("0122799-/.:, Te+[]{}\"Jan").ofMaxLength(24);
  }

  @Property(seed = "6", tries = 3000)
  void anyTextIsStoredOrABadRow(@ForAll("noise") String text) {
    for (String type :
        List.of(
            "int",
            "float",
            "decimal(30,4)",
            "date",
            "timestamp",
            "array<date>",
            "map<int,struct<a:int>>")) {
      String first = outcome(type, text);
      assertThat(outcome(type, " " + text + " ")).isEqualTo(first);
    }
  }
}
