package io.dataxhive.formats.convert;

import static io.dataxhive.formats.convert.Conversions.outcome;
import static io.dataxhive.formats.convert.Conversions.stored;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.parquet.ParquetSchemas;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueRulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int           | 1.0                             | 1
          int           | ` 7 `                           | 7
          int           | +7                              | 7
          int           | 1e3                             | 1000
          int           | 1,234,567                       | 1234567
          int           | ``                              | NULL
          tinyint       | -128                            | -128
          bigint        | -9223372036854775808            | -9223372036854775808
          bigint        | 9223372036854775807             | 9223372036854775807
          boolean       | TRUE                            | true
          boolean       | 0                               | false
          boolean       | ` Yes`                          | true
          float         | 0.1                             | 0.1
          double        | -0.0                            | -0.0
          double        | -Infinity                       | -Infinity
          double        | nan                             | NaN
          double        | 1,234.5                         | 1234.5
          double        | 1.234,5                         | 1234.5
          double        | 12,5                            | 12.5
          decimal(12,6) | 32.43000                        | 32.43
          decimal(20,12)| 0.123456789012                  | 0.123456789012
          decimal(5,2)  | -1.0100000000000000000000       | -1.01
          decimal(5,2)  | 0e-999999999                    | 0
          decimal(2,2)  | .5                              | 0.5
          decimal(10)   | 12.0                            | 12
          varchar(2)    | 😀好                            | 😀好
          char(2)       | `ab   `                         | ab
          string        | ``                              | ``
          string        | ` null `                        | ` null `
          date          | 2027/1/2                        | 2027-01-02
          date          | 20270102                        | 2027-01-02
          date          | 2027.01.02                      | 2027-01-02
          date          | 2027年1月2日                    | 2027-01-02
          date          | 2027-01-02T00:00:00             | 2027-01-02
          date          | 02-Jan-2027                     | 2027-01-02
          date          | January 2, 2027                 | 2027-01-02
          date          | 1582-10-10                      | 1582-10-10
          timestamp     | 2022-07-21 16:52:32.123456      | 2022-07-21 16:52:32.123456
          timestamp     | 1969-12-31 23:59:58.5           | 1969-12-31 23:59:58.5
          timestamp     | 1969-12-31 23:59:59.0005        | 1969-12-31 23:59:59.0005
          timestamp     | 2027-01-02T03:04:05+02:00       | 2027-01-02 03:04:05
          timestamp     | 2027/1/2 3:04                   | 2027-01-02 03:04:00
          timestamp     | 2027/1/2 12:04:05 AM            | 2027-01-02 00:04:05
          timestamp     | 20270102030405                  | 2027-01-02 03:04:05
          timestamp     | 20270102 1504                   | 2027-01-02 15:04:00
          timestamp     | 946684800000                    | 2000-01-01 08:00:00
          date          | 00010102                        | 0001-01-02
          timestamp with local time zone | 2027-01-02 03:04:05Z | 2027-01-02 03:04:05 UTC
          timestamp with local time zone | 2027-01-02 08:00     | 2027-01-02 00:00:00 UTC
          array<int>    | [1, null, "3"]                  | [1, null, 3]
          array<string> | [1.10, true, {"a": [1]}]        | ["1.10", "true", "{"a": [1]}"]
          array<int>    | null                            | NULL
          map<int,int>  | {1: 2}                          | [{"key": 1, "value": 2}]
          struct<a b:int,c:int> | {"C": 1}                | [null, 1]
          uniontype<int,string> | {"1": "x"}              | {"tag": 1, "value": "x"}
          """)
  void storesText(String type, String text, String expected) {
    assertThat(stored(type, text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int           | 1.5                   | has a fraction
          int           | 2147483648            | range of -2147483648 to 2147483647
          bigint        | 9223372036854775808   | outside
          bigint        | 1e999999999           | outside
          bigint        | 1e-999999999          | has a fraction
          int           | 1,234                 | thousands or decimals
          int           | -                     | not a number
          int           | .                     | not a number
          boolean       | 2                     | must be true, false
          float         | 1e39                  | too large
          double        | 1e-400                | too close to zero
          double        | 1.5d                  | not a number
          decimal(4,2)  | 100                   | before the point than the 2
          decimal(10,2) | 99.995                | after the point than the 2
          decimal(10,2) | 0.0049                | roundDecimals
          decimal(30,2) | 1e-999999999          | roundDecimals
          array<decimal(3,1)> | [0.25]          | roundDecimals
          timestamp     | 978307200000          | yyyyMMddHHmm or epoch milliseconds
          timestamp     | 202701021504          | yyyyMMddHHmm or epoch milliseconds
          timestamp     | 202702301504          | yyyyMMddHHmm or epoch milliseconds
          timestamp     | 1798830245            | unit is not certain
          timestamp     | -1                    | unit is not certain
          timestamp with local time zone | 9999-12-31 23:00:00-05:00 | year lies outside
          timestamp with local time zone | 0001-01-01 00:00:00       | year lies outside
          decimal(38,0) | 1e38                  | before the point than the 38
          varchar(2)    | `ab `                 | 3 characters
          date          | 2027-02-30            | no such day
          date          | 0000-00-00            | year lies outside
          date          | 2027-01-02 03:00:00   | time of day
          date          | 01/02/2027            | order of the day
          date          | 2027-01-0203          | not a date
          timestamp     | 2027-01-02 24:00:00   | no such time
          timestamp     | 2027-01-02 03:04:05 x | not a date
          timestamp     | 2027-01-02 03:04:05.0000000001 | nanosecond
          timestamp     | 1969-12-31 23:59:59.5 | a second late
          array<timestamp> | ["1969-12-31 23:59:59.5"] | a second late
          array<int>    | [1.5]                 | has a fraction
          array<int>    | [1                    | not JSON
          array<int>    | [1] [2]               | more text
          array<int>    | {}                    | needs a JSON array
          map<int,int>  | {"1": 1, "01": 2}     | repeated
          struct<a:int> | {"b": 1}              | no field "b"
          """)
  void refusesTextByColumnValueAndCause(String type, String text, String cause) {
    assertThatThrownBy(() -> stored(type, text))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("column \"c\"", text, cause);
  }

  @Test
  void convertsAcrossKinds() {
    assertThat(stored("boolean", 1)).isEqualTo("true");
    assertThat(stored("int", true)).isEqualTo("1");
    assertThat(stored("string", false)).isEqualTo("false");
    assertThat(stored("string", "好".getBytes(UTF_8))).isEqualTo("好");
    assertThat(stored("bigint", new TestRow.At(1234, "UTC", false))).isEqualTo("1234");
    assertThat(stored("date", 20270102)).isEqualTo("2027-01-02");
    assertThat(stored("timestamp", 1_798_830_245_678L)).isEqualTo("2027-01-02 03:04:05.678");
  }

  @Test
  void refusesWhatWouldChange() {
    assertThat(outcome("string", new byte[] {0, -1})).isEqualTo("bad");
    assertThat(outcome("string", "a" + (char) 0xD83D)).isEqualTo("bad");
    assertThat(outcome("int", new TestRow.At(1234, "UTC", false))).isEqualTo("bad");
    assertThat(outcome("timestamp", 1_798_830_245L)).isEqualTo("bad");
    assertThat(outcome("timestamp", new TestRow.At(Long.MAX_VALUE / 2, "UTC", false)))
        .isEqualTo("bad");
  }

  @Test
  void keepsADayThatSummerTimeStartsLate() {
    long start =
        LocalDate.of(2018, 11, 4)
            .atStartOfDay(ZoneId.of("America/Sao_Paulo"))
            .toInstant()
            .toEpochMilli();
    assertThat(stored("date", new TestRow.At(start, "America/Sao_Paulo", false)))
        .isEqualTo("2018-11-04");
    assertThat(outcome("date", new TestRow.At(start + 1, "America/Sao_Paulo", false)))
        .isEqualTo("bad");
  }

  @Test
  void deepTypesAndDeepJsonNameTheirLimits() {
    assertThat(stored(nested("array<", "int", ">", 100), nested("[", "1", "]", 100)))
        .isEqualTo(nested("[", "1", "]", 100));
    assertThatThrownBy(() -> stored(nested("array<", "int", ">", 1000), "[]"))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("Column \"c\"", "limit of 100 levels");
    String groups = "message m {" + nested("optional group g {", "", "}", 10_000) + "}";
    assertThatThrownBy(() -> ParquetSchemas.columns(groups, name -> false))
        .hasMessageContainingAll("parquetSchema", "limit of 100 levels");

    assertThat(stored("array<string>", nested("[", "", "]", 1000))).hasSize(2002);
    assertThatThrownBy(() -> stored("array<string>", nested("[", "", "]", 1001)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("limit of 1000 levels");
    String digits = "1".repeat(60_000);
    assertThat(stored("map<string,string>", "{\"" + digits + "\": " + digits + "}"))
        .isEqualTo("[{\"key\": \"" + digits + "\", \"value\": \"" + digits + "\"}]");
  }

  private static String nested(String opening, String inner, String closing, int depth) {
    return opening.repeat(depth) + inner + closing.repeat(depth);
  }
}
