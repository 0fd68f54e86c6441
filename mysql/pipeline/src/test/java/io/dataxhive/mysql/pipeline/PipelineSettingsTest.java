package io.dataxhive.mysql.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.util.PropertiesFile;
import io.dataxhive.api.util.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineSettingsTest {
  private static final String EXAMPLE =
      TextFile.read(Path.of("../../examples/HiveToMysql.properties"), "example");

  private static PipelineSettings with(String line) {
    String key = line.split("\\W", 2)[0];
    return parse(EXAMPLE.replaceAll("(?im)^" + key + "\\b.*", "") + line + "\n");
  }

  private static PipelineSettings parse(String text) {
    return new PipelineSettings(PropertiesFile.parse(text, new SettingsSyntax()));
  }

  @Test
  void readsTheExample() {
    PipelineSettings settings = parse(EXAMPLE);
    assertThat(settings.folder).hasToString("/opt/airflow/dags/ads/customer_sales");
    assertThat(settings.lifecycle).isEqualTo("180");
    assertThat(settings.cron).isEqualTo("30 2 * * *");
    assertThat(settings.mysqlLogin.password()).isEqualTo("change#me");
    assertThat(settings.mysqlUrl).startsWith("jdbc:mysql://127.0.0.1:3306/reports?");
    assertThat(settings.hiveConnection).isEmpty();
  }

  @Test
  void followsTheAliasAndIgnoresLetterCase() {
    PipelineSettings settings = with("JdbcAlias = Finance#note");
    assertThat(settings.mysqlConnection).isEqualTo("finance");
    assertThat(settings.mysqlUrl).startsWith("jdbc:mysql://127.0.0.1:3307/finance?");
    assertThat(with("table：`ADS`.`Sales`").table).hasToString("ads.sales");
    assertThat(with("hivepasswd: x").hiveConnection).contains("hiveserver2_default");
    assertThat(with("hiveurl=jdbc\\:hive2\\://h\\:1/d#v=1 # note").hiveUrl)
        .isEqualTo("jdbc:hive2://h:1/d#v=1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a#b            | a#b
          a##b ## note   | a##b
          ab# #note      | ab#
          ~#ab # note~   | #ab
          a=b:c\\:d      | a=b:c\\:d
          "a #b" # note  | a #b
          '"ab"'         | "ab"
          "a"#b          | "a"#b
          """)
  void keepsAPasswordWhole(String typed, String password) {
    assertThat(with("jdbc1passwd: " + typed).mysqlLogin.password()).isEqualTo(password);
  }

  @Property(seed = "1", tries = 500)
  void anyLayoutGivesTheSamePassword(
      @ForAll("passwords") String password,
      @ForAll("separators") String separator,
      @ForAll("endings") String ending) {
    assertThat(with("jdbc1passwd" + separator + password + ending).mysqlLogin.password())
        .isEqualTo(password);
  }

  @Provide
  Arbitrary<String> passwords() {
    return Arbitraries.strings().withChars("ab#=:\\$!'\"密").ofMaxLength(9).map(rest -> "p" + rest);
  }

  @Provide
  Arbitrary<String> separators() {
    return Arbitraries.of(":", "=", " : ", "\t=\u00a0", "：");
  }

  @Provide
  Arbitrary<String> endings() {
    return Arbitraries.of("", "  ", "\r", " # note", "\t## it's a = note\r", "\u3000#注");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          table: sales                               | "table" holds "sales"
          table: ../x.y                              | "table" holds "../x.y"
          lifecycle: half a year                     | a number of days
          owner: ## who?                             | "owner" is missing
          shedule: 03:00                             | Did you mean "schedule"?
          jdbc2password: hunter2                     | Did you mean "jdbc2passwd"?
          jdbc1passwd hunter2                        | is neither
          jdbc1passwd: ## none                       | "jdbc1passwd" is missing
          jdbcalias: report                          | Did you mean "reports"?
          jdbc3alias: reports                        | an alias of its own
          jdbc1host: db/x?y=z                        | "jdbc1host" holds
          jdbc1port: 70000                           | a port number
          schedule: 61 2 * * *                       | one time of day
          timezone: Peking                           | "timezone" holds
          hiveurl: jdbc:hive2://h/d;password=hunter2 | belongs in "hivepasswd"
          hiveurl: jdbc:hive2://me:hunter2@h/d       | belongs in "hivepasswd"
          jdbc1options: password=hunter2             | belongs in "jdbc1passwd"
          """)
  void namesTheFaultAndNoPassword(String line, String message) {
    assertThatThrownBy(() -> with(line))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theDagKeepsDataxHomeForARunByHand(@TempDir Path folder) throws IOException {
    Path dag = folder.resolve("sales_dag.py");
    assertThat(AirflowDag.dataxHome(dag)).isEmpty();
    Files.writeString(dag, AirflowDag.write(parse(EXAMPLE), folder));
    assertThat(AirflowDag.dataxHome(dag)).isEmpty();
    Files.writeString(dag, AirflowDag.write(with("dataxhome: '/opt/\"数据\" #1\\x'"), folder));
    assertThat(AirflowDag.dataxHome(dag)).contains("/opt/\"数据\" #1\\x");
  }

  @Test
  void refusesTwoValuesForOneKey() {
    assertThatThrownBy(() -> parse("owner: a\n\nOWNER: b"))
        .hasMessageContaining("\"owner\" is in the properties file twice");
  }

  @Test
  void readsFilesAsWindowsSavesThem(@TempDir Path folder) throws IOException {
    assertThat(owner(folder, "\uFEFFowner: 张三\r\n", "UTF-8")).isEqualTo("张三");
    assertThat(owner(folder, "owner: zhang ## 张三\r\n", "GBK")).isEqualTo("zhang");
    assertThatThrownBy(() -> owner(folder, "owner: 张三", "GBK")).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> owner(folder, "owner: a", "UTF-16")).hasMessageContaining("UTF-16");
  }

  private static String owner(Path folder, String text, String encoding) throws IOException {
    Path file = Files.write(folder.resolve("file"), text.getBytes(encoding));
    return PropertiesFile.read(file, new SettingsSyntax()).required("owner", "");
  }
}
