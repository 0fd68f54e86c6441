package io.dataxhive.api.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedOptionsTest {
  private static String partition(Object value) {
    PartitionSpec spec = PartitionSpec.of(new Options(Map.of("Partition", value)));
    return spec.columns().stream()
        .map(key -> key + ":" + spec.value(key))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          dt=2027-01-01,hr=03            | dt:2027-01-01 hr:03
          /HR=03/dt=2027-01-01/          | hr:03 dt:2027-01-01
          (`dt` = '2027-01-01', hr = 03) | dt:2027-01-01 hr:03
          dt=2027/01/01/hr=3             | dt:2027/01/01 hr:3
          city="a,b=c/d", hr             | city:a,b=c/d hr:null
          at=2027-01-01 03:00            | at:2027-01-01 03:00
          shop=O'Neil/size=12"           | shop:O'Neil size:12"
          a=d'Arc, b=l'Eau, c="it's"     | a:d'Arc b:l'Eau c:it's
          dt=DATE '2027-01-01', k=date   | dt:2027-01-01 k:date
          """)
  void readsPartitionsAsPeopleTypeThem(String text, String expected) {
    assertThat(partition(text)).isEqualTo(expected);
  }

  @Test
  void readsPartitionsFromListsAndObjects() {
    assertThat(partition(List.of("dt=1", "hr=2"))).isEqualTo("dt:1 hr:2");
    assertThat(partition(Map.of("dt", 20270101))).isEqualTo("dt:20270101");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          dt=${day}    | ${day}
          dt=$day      | $day
          dt={{ ds }}  | {{ ds }}
          dt=          | empty value
          dt=''        | empty value
          dt=1;hr=2    | malformed
          dt='1        | malformed
          dt= '1       | malformed
          dt='1'2      | malformed
          dt=2027-01-01'           | malformed
          dt=to_date('2027-01-01') | malformed
          =1           | malformed
          dt=1,DT=2    | twice
          """)
  void refusesPartitions(String text, String cause) {
    assertThatThrownBy(() -> partition(text))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"UTC+8,480", "gmt-5,-300", "asia/shanghai,480", "+05:30,330", "UTC,0", "PRC,480"})
  void readsZones(String id, int minutes) {
    assertThat(new Options(Map.of("timezone", id)).timeZone().orElseThrow().getRawOffset())
        .isEqualTo(minutes * 60_000);
  }

  @Test
  void refusesAMisspeltZone() {
    assertThatThrownBy(() -> new Options(Map.of("timeZone", "Asia/Beijing")).timeZone())
        .hasMessageContaining("Asia/Beijing");
  }

  @Test
  void suggestsTheNearestKey() {
    assertThat(new Options(Map.of("partiton", "x", "TABLE", "t")).unknownKeys(TableOptions.KEYS))
        .containsExactly("Unknown key \"partiton\". Did you mean \"partition\"?");
  }

  @Test
  void readsModesInAnyCaseAndRefusesTruncate() {
    assertThat(WriteMode.of(new Options(Map.of("WRITEMODE", " NONconflict "))))
        .isEqualTo(WriteMode.NON_CONFLICT);
    assertThatThrownBy(() -> WriteMode.of(new Options(Map.of("writeMode", "truncate"))))
        .hasMessageContaining("Use \"overwrite\"");
    assertThatThrownBy(() -> WriteMode.of(new Options(Map.of())))
        .hasMessageContaining("\"writeMode\" is missing");
  }

  @ParameterizedTest
  @CsvSource({"upsert", "DELETE", "mirror"})
  void writeModeRejectsModesByKey(String mode) {
    Map<String, String> job = Map.of("writeMode", mode, "primaryKey", "id");
    assertThatThrownBy(() -> WriteMode.of(new Options(job)))
        .hasMessageContaining("only DataX's hivewriter");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {"op=D|op|D", " `Op` == 'a=b' |op|a=b", "gone = true|gone|true"})
  void readsDeleteWhen(String text, String column, String value) {
    KeyOptions keys =
        KeyOptions.of(new Options(Map.of("writeMode", "upsert", "deleteWhen", text))).orElseThrow();
    assertThat(keys.deleteColumn()).contains(column);
    assertThat(keys.deleteValue()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {"op", "op<>D", "op!=D", "n>=1", "op=D or op=X"})
  void refusesAnyOtherCondition(String text) {
    assertThatThrownBy(
            () -> KeyOptions.of(new Options(Map.of("writeMode", "upsert", "deleteWhen", text))))
        .hasMessageContaining("one column and one value");
  }
}
