package io.dataxhive.mysql.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.api.util.SqlQuoting;
import io.dataxhive.sandbox.Prerequisite;
import io.dataxhive.sandbox.Project;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Real Airflow loads the generated DAG and runs it. */
class AirflowTest extends WithServers {
  private static final Optional<String> PYTHON =
      Optional.ofNullable(System.getenv("AIRFLOW_PYTHON")).filter(path -> !path.isBlank());

  private static final String SCRIPT =
      """
      import json, runpy, sys
      import airflow, pendulum
      from airflow.timetables.base import TimeRestriction
      from airflow.utils import db

      db.initdb()
      dag = runpy.run_path(sys.argv[1])["dag"]
      run = dag.timetable.next_dagrun_info(
          last_automated_data_interval=None,
          restriction=TimeRestriction(pendulum.parse("2026-12-31T16:00Z"), None, True))
      print("DAG", json.dumps([dag.dag_id, dag.owner], ensure_ascii=False))
      print("STARTS", run.run_after.in_timezone("Asia/Shanghai").to_datetime_string())
      date = "execution_date" if airflow.__version__ < "3" else "logical_date"
      sys.exit(dag.test(**{date: run.logical_date}).state != "success")
      """;

  @BeforeAll
  static void requireAirflow() {
    assumeTrue(
        Prerequisite.isMet(
            PYTHON.isPresent()
                ? Optional.empty()
                : Optional.of(
                    "Set AIRFLOW_PYTHON to a Python that has Airflow, such as DIR/bin/python after:"
                        + " micromamba create -p DIR -c conda-forge apache-airflow=3.1 python=3.12"
                        + " 'sqlalchemy<2.1'")));
  }

  private static String connection(String login, String password) throws IOException {
    return Json.MAPPER.writeValueAsString(
        Map.of("conn_type", "generic", "login", login, "password", password));
  }

  @Test
  void theExampleRunsTheDayBeforeAndUsersTextStaysText() throws Exception {
    for (String sql :
        Sql.statements(Files.readString(Project.ROOT.resolve("examples/orders.sql")))) {
      inHive(sql);
    }
    String owner = "张三 \"\"\" \\n {{ 7*7 }} ${cron}";
    String text = "\"\"\" \\ {{ ds }} $(id) `id` $HOME %s 😀";
    inHive(
        """
        INSERT INTO ods.orders PARTITION (dt='2027-01-01') (customer, amount, paid, placed) VALUES
        ('a', 1.25, true, '2027-01-01 08:00:00'), ('a', 2.5, true, '2027-01-01 09:00:00'),
        ('b', 9, false, NULL)\
        """);
    String example = Files.readString(Project.ROOT.resolve("examples/hive-to-mysql.hql"));
    Files.writeString(
        scratch.resolve("query.hql"),
        example.replace(
            "SELECT ", "SELECT " + SqlQuoting.hiveString(text).replace("\\{", "{") + " AS note, "));
    properties(
        "ads.customer_sales",
        Map.of(
            "owner",
            owner,
            "schedule",
            "02:30",
            "timezone",
            "Asia/Shanghai",
            "dataxhome",
            datax().toString()));
    finish(start(Map.of(), "", COMMAND.toString(), "query.hql")).succeeded();

    Path dag = folder("ads.customer_sales").resolve("customer_sales_dag.py");
    Map<String, String> environment =
        Map.of(
            "AIRFLOW_HOME", Files.createDirectory(scratch.resolve("airflow")).toString(),
            "AIRFLOW__CORE__DAGS_FOLDER", dags().toString(),
            "AIRFLOW__CORE__LOAD_EXAMPLES", "False",
            "AIRFLOW__DATABASE__LOAD_DEFAULT_CONNECTIONS", "False",
            "AIRFLOW_CONN_REPORTS", connection("loader", PASSWORD),
            "AIRFLOW_CONN_HIVESERVER2_DEFAULT",
                connection(System.getProperty("user.name"), HIVE_PASSWORD),
            "PYTHONUTF8", "1");
    assertThat(
            finish(start(environment, SCRIPT, PYTHON.orElseThrow(), "-", dag.toString()))
                .succeeded())
        .contains("DAG [\"ads.customer_sales\", " + Json.string(owner) + "]")
        .contains("STARTS 2027-01-02 02:30:00");
    assertThat(
            inMysql(
                "SELECT concat_ws('|', dt, note, customer, orders, amount, last_placed) FROM"
                    + " customer_sales"))
        .containsExactly(List.of("2027-01-01|" + text + "|a|2|3.75|2027-01-01 09:00:00.000000"));
    assertNoPasswordOnDisk();
  }
}
