package io.dataxhive.mysql.pipeline;

import io.dataxhive.api.util.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Airflow DAG. A user's text enters it only as a string literal. */
final class AirflowDag {
  private static final Pattern DATAX_HOME =
      Pattern.compile("(?m)^DATAX_HOME\\h*=\\h*(\"(?:[^\"\\\\\\n]|\\\\.)*+\")\\h*(#.*)?$");

  private AirflowDag() {}

  static String fileName(String pipeline) {
    return pipeline + "_dag.py";
  }

  /** The key "dataxhome", which is kept nowhere but in the DAG. Empty if it was not set. */
  static Optional<String> dataxHome(Path dag) {
    if (!Files.exists(dag)) {
      return Optional.empty();
    }
    Matcher line = DATAX_HOME.matcher(TextFile.read(dag, "DAG"));
    return line.find()
        ? Optional.of(Json.parse(line.group(1), "DATAX_HOME in " + dag).asText())
        : Optional.empty();
  }

  static String write(PipelineSettings settings, Path launcher) {
    Map<String, String> values = new HashMap<>();
    values.put("dag_id", Json.string(settings.table.toString()));
    values.put("owner", Json.string(settings.owner));
    values.put("cron", Json.string(settings.cron));
    values.put("time_zone", orNone(settings.timeZone));
    values.put("command", Json.string(launcher.toString()));
    values.put("datax_home", orNone(settings.dataxHome));
    values.put("hive_user", Json.string(settings.hiveLogin.user()));
    values.put("hive_connection", orNone(settings.hiveConnection));
    values.put("mysql_connection", Json.string(settings.mysqlConnection));
    return Json.fill(
        TextFile.read(AirflowDag.class.getResourceAsStream("dag.py.template")), values);
  }

  private static String orNone(Optional<String> text) {
    return text.map(Json::string).orElse("None");
  }
}
