package io.dataxhive.hive.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.PartitionName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionFilterTest {
  private static final List<Column> KEYS = TestRow.columns("dt string", "hr int", "day date");
  private static final Map<String, List<String>> PARTITIONS =
      new TreeMap<>(
          Map.of(
              "a", List.of("2027-01-01", "3", "2027-01-01"),
              "b", List.of("2027-02-01", "12", "2027-02-01"),
              "c", List.of("it's", "03", "2026-12-31"),
              "d", List.of("007", "-1", "2027-01-10"),
              "n", Collections.nCopies(3, PartitionName.NULL_VALUE)));

  private static String matches(String filter) {
    Predicate<PartitionName> test =
        PartitionFilter.parse(
            name -> new PartitionValues(new TableName("ods", "t"), KEYS, name, "partitionFilter"),
            filter);
    return PARTITIONS.keySet().stream()
        .filter(name -> test.test(new PartitionName(Column.names(KEYS), PARTITIONS.get(name))))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          dt >= '2027-01-01' and dt < '2027-02-01'    | a
          dt>=2027-01-01 AND DT<"2027-02-01"          | a
          dt > '2027'                                 | abc
          not dt > '2027'                             | d
          dt != '007'                                 | abc
          dt = 7                                      | d
          dt = 'it''s' or `dt` = 'it\\'s'             | c
          hr = 3                                      | ac
          hr < '10' and hr > -1                       | ac
          hr in (3, 12) and not (hr == 12)            | ac
          hr not in (3)                               | bd
          hr = 12 or hr = 3 and dt like '2027%'       | ab
          (hr = 12 or hr = 3) and dt not like '2_27%' | c
          day between date '2027/1/2' and '20270201'  | bd
          day not between '2027-1-2' and '2027-2-1'   | ac
          where day is null                           | n
          day is not null or hr = 3                   | abcd
          """)
  void choosesAsSqlWould(String filter, String expected) {
    assertThat(matches(filter)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          id = 1                   | is not partitioned by that
          hr = 'x'                 | "x" is no such value
          day = '2027-02-30'       | "2027-02-30" is no such value
          dt = hr                  | cannot be read at hr
          dt = 'open               | cannot be read at 'open
          hr = 1; drop table t     | cannot be read at ; drop
          substr(dt, 1, 4) = 2027  | cannot be read at substr
          hr = 1 and               | cannot be read at its end
          hr = 1 + 2               | cannot be read at +
          """)
  void refusesWhatItCannotRead(String filter, String message) {
    assertThatThrownBy(() -> matches(filter))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(message);
  }

  @Test
  void takesLongListsButNoEndlessNesting() {
    assertThat(matches("hr = 99 or ".repeat(20_000) + "hr in (" + "7, ".repeat(20_000) + "12)"))
        .isEqualTo("b");
    assertThatThrownBy(() -> matches("(".repeat(100_000))).hasMessageContaining("100 levels");
  }
}
