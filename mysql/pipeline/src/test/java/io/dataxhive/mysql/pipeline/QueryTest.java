package io.dataxhive.mysql.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.util.SqlQuoting;
import java.time.LocalDate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest {
  @Test
  void keepsDefinitionsInFrontAndDropsComments() {
    Query query =
        new Query(
            """
            SET hivevar:n=1; -- it's; a note
            with a AS (SELECT ')' x), b(y) AS (SELECT (${n})) /* ; */
            SELECT /*+ MAPJOIN(b) */ x FROM a, b\nlimit 3 OFFSET ${n};; -- the end
            """);
    assertThat(query.sessionStatements).containsExactly("SET hivevar:n=1");
    assertThat(query.withLimitZero())
        .isEqualTo(
            """
            with a AS (SELECT ')' x), b(y) AS (SELECT (${n}))
            SELECT /*+ MAPJOIN(b) */ x FROM a, b

            LIMIT 0\
            """);
  }

  @Test
  void fillsInTheDay() {
    assertThat(Query.forDay("'${dt}' '${hivevar:dt}' t_${dt_nodash}", LocalDate.of(2027, 1, 2)))
        .isEqualTo("'2027-01-02' '2027-01-02' t_20270102");
  }

  @Property(seed = "1", tries = 1000)
  void quotedTextIsNeverTouched(@ForAll("texts") String text) {
    String select = "SELECT " + SqlQuoting.hiveString(text) + " AS a";
    assertThat(new Query(select + "; -- '").withLimitZero()).isEqualTo(select + "\nLIMIT 0");
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("a'\"`\\;-/*()${}\n\t\u00a0").ofMaxLength(20);
  }

  @Test
  void takesAVeryLongQuery() {
    String select = "SELECT '" + "a\\'".repeat(300_000) + "' AS a";
    assertThat(new Query(select).withLimitZero()).contains(select);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          -- nothing                             | is empty
          DROP TABLE t                           | starts with "DROP"
          DROP TABLE t; SELECT 1 a               | starts with "DROP"
          SELECT 1 a; SELECT 2 a                 | Give one SELECT
          WITH a AS (SELECT 1) INSERT INTO t     | starts with "INSERT"
          SELECT 'a                              | ' on line 1 of the query is never closed
          SELECT 1 a) x JOIN (SELECT 2 b         | an unmatched ")"
          SELECT a FROM t WHERE dt = ${dt}       | in quotes
          SELECT a FROM t WHERE dt = '${day}'    | the variable ${day}
          SET hivevar:dt=2027-01-01; SELECT 1 a  | Remove that SET
          """)
  void refuses(String script, String message) {
    assertThatThrownBy(() -> new Query(script)).hasMessageContaining(message);
  }
}
