package io.dataxhive.mysql.pipeline;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.SqlQuoting;
import io.dataxhive.api.util.TextFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The job that copies a day to MySQL. It reads through HiveServer2: stock hdfsreader turns a
 * Parquet value that it cannot read into NULL.
 */
final class DataxJob {
  private final String text;
  private final JsonNode content;

  DataxJob(Path file) {
    text = TextFile.read(file, "DataX job");
    content = Json.parse(text, file.toString()).at("/job/content/0");
  }

  static String write(PipelineSettings settings, List<ResultColumn> columns) {
    ObjectNode root = Json.MAPPER.createObjectNode();
    // DataX would otherwise notice the job's end only every 10 seconds.
    root.withObject("/core/container/job").put("sleepInterval", 200);
    root.withObject("/job/setting/speed").put("channel", 1);
    root.withObject("/job/setting/errorLimit").put("record", 0);
    ObjectNode content = root.withObject("/job").putArray("content").addObject();

    ObjectNode source =
        plugin(content, "reader", "rdbmsreader", "hive").putArray("connection").addObject();
    source.putArray("jdbcUrl").add(settings.hiveUrl);
    source
        .putArray("querySql")
        .add(
            String.format(
                "SELECT '${run}', %s FROM %s WHERE dt = '${dt}'",
                columns.stream().map(ResultColumn::asText).collect(joining(", ")),
                SqlQuoting.table(settings.table)));

    MysqlTarget target = new MysqlTarget(settings.table, columns);
    ObjectNode writer =
        plugin(content, "writer", "mysqlwriter", "mysql").put("writeMode", "insert");
    ObjectNode sink = writer.putArray("connection").addObject().put("jdbcUrl", settings.mysqlUrl);
    sink.putArray("table").add(SqlQuoting.name(MysqlTarget.staging(settings.table)));
    ArrayNode names = writer.putArray("column").add(MysqlTarget.RUN);
    columns.forEach(column -> names.add(column.quoted()));
    // The driver in older DataX takes UTF-8 to mean MySQL's three-byte kind.
    writer.putArray("session").add("SET NAMES utf8mb4");
    target.beforeSync().forEach(writer.putArray("preSql")::add);
    target.afterSync().forEach(writer.putArray("postSql")::add);
    try {
      DefaultPrettyPrinter printer =
          new DefaultPrettyPrinter().withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
      return Json.MAPPER.writer(printer).writeValueAsString(root) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ObjectNode plugin(ObjectNode content, String role, String name, String server) {
    return content
        .putObject(role)
        .put("name", name)
        .putObject("parameter")
        .put("username", "${" + server + "_user}")
        .put("password", "${" + server + "_password}");
  }

  String hiveUrl() {
    return content.at("/reader/parameter/connection/0/jdbcUrl/0").asText();
  }

  String mysqlUrl() {
    return content.at("/writer/parameter/connection/0/jdbcUrl").asText();
  }

  /** The job with its passwords, which must reach no file. */
  String filled(LocalDate day, String run, Credentials hive, Credentials mysql) {
    Map<String, String> values = new HashMap<>();
    values.put("dt", day.toString());
    values.put("run", run);
    values.put("hive_user", hive.user());
    // DataX takes no empty password. This is what Hive's driver sends for one.
    values.put("hive_password", hive.password().isEmpty() ? "anonymous" : hive.password());
    values.put("mysql_user", mysql.user());
    values.put("mysql_password", mysql.password());
    values.replaceAll(
        (name, value) -> new String(JsonStringEncoder.getInstance().quoteAsString(value)));
    return Json.fill(text, values);
  }
}
