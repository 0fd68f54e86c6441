package io.dataxhive.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.options.Options;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceOptionsTest {
  private static SourceOptions parse(Object... pairs) {
    Map<Object, Object> keys =
        new HashMap<>(Map.of("jdbcUrl", "jdbc:mysql://host/shop", "username", "etl"));
    for (int i = 0; i < pairs.length; i += 2) {
      keys.put(pairs[i], pairs[i + 1]);
    }
    return new SourceOptions(new Options(keys), new Options(Map.of()));
  }

  @Test
  void rangesExpandAsInStock() {
    assertThat(Shard.expand("db.t_[08-10]_x, u[2-1], `a b`"))
        .containsExactly("db.t_08_x", "db.t_09_x", "db.t_10_x", "u1", "u2", "`a b`");
    assertThat(Shard.expand("(SELECT a, b FROM t) q")).hasSize(1);
    assertThatThrownBy(() -> Shard.expand("t[0-999999999]")).hasMessageContaining("Split the job");
  }

  @Test
  void onlyTheShortFormSplitsUnasked() {
    Object connection = List.of(Map.of("jdbcUrl", "jdbc:postgresql://host/shop", "table", "t"));

    assertThat(parse("table", "t").splitsTables()).isTrue();
    assertThat(parse("querySql", "SELECT 1").splitsTables()).isFalse();
    assertThat(parse("jdbcUrl", null, "connection", connection, "splitPk", "").splitsTables())
        .isFalse();
    assertThat(parse("jdbcUrl", null, "connection", connection, "splitPk", "id").splitsTables())
        .isTrue();
  }

  @Test
  void keysThatWouldBeLostAreRefused() {
    assertThatThrownBy(() -> parse("table", "t", "wehre", "a")).hasMessageContaining("\"where\"?");
    assertThatThrownBy(() -> parse("querySql", "q", "where", "a"))
        .hasMessageContaining("\"where\"");
    assertThatThrownBy(() -> parse("tables", "*", "table", "t"))
        .hasMessageContaining("cannot be combined");
    assertThatThrownBy(() -> parse("table", "t", "where", "j->'$[0]' = '${day}'"))
        .hasMessageContaining("variable ${day}");
    assertThatThrownBy(() -> parse()).hasMessageContaining("exactly one");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://host/shop?password=s3cret",
        "jdbc:mysql://etl:s3cret@host/shop",
        "jdbc:oracle:thin:etl/s3cret@host",
        "jdbc:mysql://host/shop?unheardOf=s3cret"
      })
  void aRefusedUrlIsNotRepeated(String url) {
    assertThatThrownBy(() -> parse("table", "t", "jdbcUrl", url))
        .hasMessageContaining("\"jdbcUrl\"")
        .hasMessageNotContaining("s3cret");
  }

  @ParameterizedTest
  @CsvSource({
    "mysql, '', useUnicode=true&amp;serverTimezone=UTC&useSSL=, trust, true",
    "mysql, '', useSSL=false, disable, true",
    "mysql, '', usessl=TRUE, verify-ca, true",
    "mysql, 5.1, useSSL=true&requireSSL=true, verify-ca, false",
    "mysql, 8.0, useSSL=true, trust, true",
    "mysql, '', useSSL=true&verifyServerCertificate=false, trust, true",
    "mysql, '', useSSL=false&requireSSL=true, trust, false",
    "mysql, '', useSSL=true&verifyServerCertificate=true, verify-ca, false",
    "mysql, '', sslMode=PREFERRED, trust, true",
    "mysql, '', sslMode=REQUIRED, trust, false",
    "mysql, '', sslMode=VERIFY_IDENTITY&useSSL=false, verify-full, false",
    "mariadb, '', useSsl=true, verify-full, false"
  })
  void tlsIsNeverWeakerThanTheUrlAsks(
      String scheme, String driverVersion, String options, String mode, boolean allowsPlaintext) {
    MysqlUrl url =
        MysqlUrl.translate("jdbc:" + scheme + "://host:3306/shop?" + options, driverVersion);

    assertThat(url.sslMode).isEqualTo(mode);
    assertThat(url.allowsPlaintext).isEqualTo(allowsPlaintext);
    assertThat(url.address).isEqualTo("jdbc:mariadb://host:3306/shop");
  }

  @ParameterizedTest
  @CsvSource({"mysql, a%3D%27%2B8%27, a='+8'", "mysql, 100%, 100%", "mariadb, a%3D+, a%3D+"})
  void decodesUrlValuesOnlyAsConnectorJDoes(String scheme, String value, String expected) {
    assertThat(
            MysqlUrl.translate("jdbc:" + scheme + "://h/d?sessionVariables=" + value, "")
                .properties)
        .containsEntry("sessionVariables", expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"column", "session", "preSql", "splitPk"})
  void rejectsUnsetVariableInEverySqlOption(String option) {
    assertThatThrownBy(() -> parse("table", "t", option, "'${biz.date}'"))
        .hasMessageContaining("\"" + option + "\" still holds the variable ${biz.date}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "querySql"})
  void rejectsUnsetVariableInConnection(String option) {
    Object connection = List.of(Map.of("jdbcUrl", "jdbc:mysql://h/d", option, "t_${biz.date}"));

    assertThatThrownBy(() -> parse("jdbcUrl", null, "connection", connection))
        .hasMessageContaining("variable ${biz.date}");
  }

  @Test
  void rejectsConnectionPasswordWithoutUsername() {
    Object connection =
        List.of(Map.of("jdbcUrl", "jdbc:mysql://h/d", "table", "t", "password", "p"));

    assertThatThrownBy(() -> parse("jdbcUrl", null, "connection", connection))
        .hasMessageContaining("\"username\" is missing");
  }

  @Test
  void keepsCommaInQuotedTableName() {
    assertThat(Shard.expand("`a,b`, \"c,d\",e")).containsExactly("`a,b`", "\"c,d\"", "e");
  }

  @Test
  void patternsKnowOnlyTheStarAndIgnoreLetterCase() {
    List<String> tables = List.of("a.b", "axb", "Log_1", "log_2", "T", "t");

    assertThat(
            new TablePatterns(List.of("a.b, LOG*", "T"), List.of("*_2"))
                .select(tables, List.of(), false, List::of))
        .containsExactly("a.b", "Log_1", "T");
    assertThatThrownBy(
            () ->
                new TablePatterns(List.of("*"), List.of("*"))
                    .select(tables, List.of(), false, List::of))
        .hasMessageContaining("leaves out every table");
  }
}
