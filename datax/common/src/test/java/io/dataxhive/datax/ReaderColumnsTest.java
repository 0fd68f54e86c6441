package io.dataxhive.datax;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReaderColumnsTest {
  private static final List<String> TABLE = List.of("id", "phone", "city", "email");

  /** The same select list as the key "column" and as a query, which overrides that key. */
  private static List<Map<?, ?>> readersOf(String list) {
    String query =
        "WITH x AS (SELECT city, id FROM y) SELECT " + list + " FROM x ORDER BY city, id";
    return List.of(
        Map.of("column", List.of(list.split(";"))),
        Map.of(
            "column",
            List.of("email"),
            "connection",
            List.of(Map.of("querySql", List.of(query.replace(';', ','))))));
  }

  private static void assertRefused(Map<?, ?> reader, String byName) {
    assertThatThrownBy(() -> new ReaderColumns(reader).requireOrder(TABLE))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(
            "by name, add \"column\": [\"" + byName.replace(" ", "\", \"") + "\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          id;email;phone;city                           | id email phone city
          id, email, phone, city                        | id email phone city
          `ID`; "Email"; [phone]; t.`city`              | id email phone city
          DISTINCT u.id; concat(a, ',)') AS email; 1 phone; town | id email phone city
          user_id; mail; /* a, b */ phone; city         | id email phone city
          id; city                                      | id city
          city; t.*                                     | city
          """)
  void aNameInAnotherColumnsPositionIsRefused(String list, String byName) {
    readersOf(list).forEach(reader -> assertRefused(reader, byName));
  }

  @Test
  void everyQueryIsChecked() {
    String right = "select id, phone, city, email from a";
    String shifted = "select id, email, phone, city from b";
    for (Map<?, ?> reader :
        List.of(
            Map.of("connection", List.of(Map.of("querySql", List.of(right, shifted)))),
            Map.of("connection", List.of(Map.of("querySql", right), Map.of("querySql", shifted))),
            Map.of("querySql", List.of(shifted)),
            Map.of(
                "column", List.of("id", "email", "phone", "city"),
                "connection", List.of(Map.of("querySql", ""))))) {
      assertRefused(reader, "id email phone city");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id;phone;city;email",
        "id;replace(phone,'\\','');replace(city,'\\','');email",
        "*",
        "t.*; id",
        "a;b;c;d",
        "id; id; city; email",
        "id; email AS phone; 'id'; lower(city)",
        "id; a + city; CASE WHEN a THEN id END; x::city",
        "id; phone"
      })
  void otherListsAreLeftAlone(String list) {
    for (Map<?, ?> reader : readersOf(list)) {
      assertThatCode(() -> new ReaderColumns(reader).requireOrder(TABLE))
          .doesNotThrowAnyException();
    }
  }

  @Test
  void objectsWithANameCount() {
    assertRefused(
        Map.of(
            "column",
            List.of(Map.of("index", 0), Map.of("name", "info:city"), Map.of("name", "phone"))),
        "id city phone");
  }
}
