package io.dataxhive.formats.convert;

import static io.dataxhive.formats.convert.Conversions.outcome;
import static io.dataxhive.formats.convert.Conversions.rules;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.PartitionSpec;
import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.write.PartitionRouter;
import java.time.Instant;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job's own patterns read a time as it is written, and apply to rows alone. */
class DatePatternTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dd/MM/yyyy HH:mm:ss.SSS       | 02/01/2027 03:04:05.5          | 2027-01-02 03:04:05.5
          dd/MM/yyyy HH:mm:ss.S         | 2/1/2027 3:04:05.000123456     | 2027-01-02 03:04:05.000123456
          dd/MM/yyyy HH:mm:ss.SSSSSS    | 02/01/1960 03:04:05.000999     | 1960-01-02 03:04:05.000999
          dd/MM/yyyy HH:mm:ss.SSS       | 02/01/2027 03:04:05.0000000001 | bad
          yyyyMMddHHmmssSSS             | 20270102030405067              | 2027-01-02 03:04:05.067
          yyyyMMddHHmm                  | 202701021504                   | 2027-01-02 15:04:00
          dd/MM/yyyy HH:mm:ssXXX        | 02/01/2027 03:04:05+08:00      | 2027-01-02 03:04:05
          yyyy-MM-dd'T'HH:mm:ss.SSSZ    | 2027-01-02T03:04:05.10-0500    | 2027-01-02 03:04:05.1
          EEE MMM dd HH:mm:ss zzz yyyy  | Sat Jan 02 03:04:05 PST 2027   | 2027-01-02 03:04:05
          dd/MM/yyyy HH:mm:ssXXX        | 02/01/2027 03:04:05+23:00      | bad
          dd/MM/yyyy hh:mm              | 02/01/2027 12:30               | 2027-01-02 12:30:00
          dd/MM/yyyy hh:mm a            | 02/01/2027 12:30 AM            | 2027-01-02 00:30:00
          dd/MM/YYYY                    | 15/06/2027                     | 2027-06-15 00:00:00
          dd/MM/yyyy                    | 02/01/27                       | bad
          dd/MM/yy                      | 02/01/27                       | 2027-01-02 00:00:00
          dd/MM/yyyy                    | 30/02/2027                     | bad
          dd/MM/yyyy                    | 01/03/1000                     | 1000-03-01 00:00:00
          ddMMMyyyy                     | 02JAN2027                      | 2027-01-02 00:00:00
          d.M.yyyy H 'o''clock'         | 2.1.2027 3 o'clock             | 2027-01-02 03:00:00
          yyyy年MM月dd日HH时            | 2027年01月02日03时             | 2027-01-02 03:00:00
          """)
  void readsText(String pattern, String text, String expected) {
    assertThat(outcome("timestamp", text, rules(pattern))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "dd/MM/yyyy HH:mmXXX, 02/01/2027 03:04-05:00, 08:04",
    "dd/MM/yyyy HH:mm z, 02/01/2027 03:04 PST, 11:04",
    "dd/MM/yyyy HH:mm'Z', 02/01/2027 03:04Z, 03:04",
    "dd/MM/yyyy HH:mm, 02/01/2027 13:04, 05:04"
  })
  void anOffsetCountsForAColumnOfInstants(String pattern, String text, String inUtc) {
    assertThat(outcome("timestamp with local time zone", text, rules(pattern)))
        .isEqualTo("2027-01-02 " + inUtc + ":00 UTC");
  }

  @ParameterizedTest
  @CsvSource({
    "ss.SSS, 1500, 01.500",
    "ss.SSSSSS, 1999, 01.999000",
    "ss.S, 1005, 01.005",
    "ss.S, -1000, 59.0",
    "ssSSS, -1, 59999",
    "mm' S 'ss, 1500, 00 S 01"
  })
  void printsAFractionAsAFraction(String pattern, long millis, String expected) {
    assertThat(
            new DatePattern(pattern)
                .format(
                    millis, Math.floorMod(millis, 1000) * 1_000_000, TimeZone.getTimeZone("UTC")))
        .isEqualTo(expected);
  }

  @Test
  void printsWeekYearsAndClockHoursAsTheyAreMeant() {
    long newYearsEve = Instant.parse("2027-12-31T15:04:00Z").toEpochMilli();

    assertThat(
            new DatePattern("YYYY-MM-dd hh:mm").format(newYearsEve, 0, TimeZone.getTimeZone("UTC")))
        .isEqualTo("2027-12-31 15:04");
  }

  @Test
  void refusesAPatternThatIsNotValid() {
    assertThatThrownBy(() -> new DatePattern("yyyy-MM-ddTHH"))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("\"yyyy-MM-ddTHH\" is not valid");
  }

  @Test
  void aNamedPartitionIsTheSameForThePlannerAndEveryWriter() {
    RowLayout layout =
        TestRow.layout(
            TestRow.columns("id int"),
            TestRow.columns("dt date", "at timestamp with local time zone"),
            "dt=20120112,at=2027-01-02 03:04:05");

    assertThat(PartitionRouter.staticPartition(layout, rules("ddMMyyyy")))
        .isEqualTo(PartitionRouter.staticPartition(layout, ValueRules.standard()))
        .hasValueSatisfying(name -> assertThat(name.values()).startsWith("2012-01-12"));
  }

  @Test
  void defaultsAreReadAsHiveReadsThem() {
    RowLayout layout =
        RowLayout.byName(
            List.of(
                new Column("id", "int"),
                new Column("d", "date", false, "DATE '2027-01-02'"),
                new Column("m", "decimal(5,2)", false, "CAST(1.555 AS decimal(5,2))")),
            List.of(),
            List.of("id"),
            PartitionSpec.NONE,
            "tester");
    RowConverter converter =
        new RowConverter(layout, layout.columns(), rules("yyyy-dd-MM"), ValueLimits.NONE);
    VectorizedRowBatch batch = Batches.create(converter.schema(), 1);

    converter.append(TestRow.of(1), batch);

    assertThat(List.of(1, 2))
        .map(i -> ValueText.of(converter.schema().getChildren().get(i), batch.cols[i], 0))
        .containsExactly("2027-01-02", "1.56");
  }
}
