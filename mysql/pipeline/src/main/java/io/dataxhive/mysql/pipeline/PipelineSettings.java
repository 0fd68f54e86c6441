package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;

import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Spelling;
import io.dataxhive.api.util.Credentials;
import io.dataxhive.api.util.JdbcUrls;
import io.dataxhive.api.util.PropertiesFile;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pipeline's settings, read from its properties file and checked. */
final class PipelineSettings {
  private static final List<String> KEYS =
      Arrays.asList(
          "table",
          "owner",
          "lifecycle",
          "airflowpath",
          "jdbcalias",
          "hiveurl",
          "hiveuser",
          "hivepasswd",
          "hiveconn",
          "schedule",
          "timezone",
          "dataxhome");
  private static final List<String> CONNECTION_KEYS =
      Arrays.asList("alias", "host", "port", "user", "passwd", "db_name", "options");
  private static final Pattern CONNECTION = Pattern.compile("jdbc\\d+");
  private static final Pattern CLOCK = Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)");
  private static final String PORT =
      "[1-5]?\\d{1,4}|6[0-4]\\d{3}|65[0-4]\\d\\d|655[0-2]\\d|6553[0-5]";
  private static final String CRON = "[0-5]?\\d\\h+([01]?\\d|2[0-3])(\\h+\\*){3}";

  final TableName table;
  final String owner;
  final String lifecycle;
  final Path folder;
  final String cron;
  final Optional<String> timeZone;
  final Optional<String> dataxHome;

  final String hiveUrl;
  final Credentials hiveLogin;
  final Optional<String> hiveConnection;

  /** The prefix of the chosen connection's keys, such as jdbc2. */
  final String mysqlKeys;

  final String mysqlUrl;
  final Credentials mysqlLogin;
  final String mysqlConnection;

  PipelineSettings(PropertiesFile file) {
    file.asMap().keySet().forEach(PipelineSettings::requireKnown);
    table = table(file);
    owner = file.required("owner", "reports");
    lifecycle = file.matching("lifecycle", "[1-9]\\d{0,8}", "a number of days", "180");
    folder =
        path(file.required("airflowpath", "/opt/airflow/dags"))
            .resolve(table.database())
            .resolve(table.table());
    cron = cron(file);
    timeZone = file.get("timezone").map(PipelineSettings::timeZone);
    dataxHome = file.get("dataxhome").map(home -> path(home).toString());

    requireNoSecret(file, "hiveurl", "hivepasswd");
    hiveUrl =
        file.matching(
            "hiveurl",
            JdbcUrls.HIVE_SERVER2,
            "HiveServer2's address",
            "jdbc:hive2://host:10000/default");
    hiveLogin =
        new Credentials(
            file.get("hiveuser").orElse(System.getProperty("user.name")),
            file.get("hivepasswd").orElse(""));
    hiveConnection =
        file.get("hiveconn").isPresent()
            ? file.get("hiveconn")
            : file.get("hivepasswd").map(unused -> "hiveserver2_default");

    mysqlKeys = chosenConnection(file);
    mysqlConnection = file.required(mysqlKeys + "alias", "reports");
    mysqlUrl = mysqlUrl(file, mysqlKeys);
    mysqlLogin =
        new Credentials(
            file.required(mysqlKeys + "user", "loader"),
            file.required(mysqlKeys + "passwd", "\"the password\""));
  }

  private static void requireKnown(String key) {
    Matcher connection = CONNECTION.matcher(key);
    String prefix = connection.lookingAt() ? connection.group() : "jdbc1";
    List<String> known = new ArrayList<>(KEYS);
    CONNECTION_KEYS.forEach(suffix -> known.add(prefix + suffix));
    if (!known.contains(key)) {
      throw badJob(
          "The key \"%s\" in the properties file is unknown. %s",
          key, Spelling.suggest(key, known));
    }
  }

  private static TableName table(PropertiesFile file) {
    // MySQL's names end at 64 characters, and the staging table's is 9 longer.
    String[] parts =
        file.matching(
                "table",
                "(`?)\\w{1,128}\\1\\h*\\.\\h*(`?)\\w{1,55}\\2",
                "database.name in letters, digits and _, with a name of up to 55 characters",
                "ads.daily_sales")
            .split("\\h*\\.\\h*");
    return new TableName(TableName.normalize(parts[0]), TableName.normalize(parts[1]));
  }

  private static Path path(String typed) {
    String home = Matcher.quoteReplacement(System.getProperty("user.home"));
    return Paths.get(typed.replaceFirst("^~(?=/|$)", home)).toAbsolutePath().normalize();
  }

  private static String cron(PropertiesFile file) {
    if (!file.get("schedule").isPresent()) {
      return "0 2 * * *";
    }
    String schedule =
        file.matching(
            "schedule",
            "(?i)@daily|" + CLOCK.pattern() + "|" + CRON,
            "one time of day",
            "02:30 or 30 2 * * *");
    Matcher clock = CLOCK.matcher(schedule.startsWith("@") ? "0:00" : schedule);
    return clock.matches()
        ? Integer.parseInt(clock.group(2)) + " " + Integer.parseInt(clock.group(1)) + " * * *"
        : schedule.replaceAll("\\h+", " ");
  }

  private static String timeZone(String typed) {
    Set<String> zones = new TreeSet<>(ZoneId.getAvailableZoneIds());
    return zones.stream()
        .filter(typed::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                badJob(
                    "The key \"timezone\" holds \"%s\". Write a name such as Asia/Shanghai.",
                    typed));
  }

  private static void requireNoSecret(PropertiesFile file, String key, String passwordKey) {
    if (file.get(key).filter(JdbcUrls::holdsSecret).isPresent()) {
      throw badJob(
          "The key \"%s\" holds a secret, which would be written into the DataX job file. Remove it"
              + " there; the password belongs in \"%s\".",
          key, passwordKey);
    }
  }

  private static String chosenConnection(PropertiesFile file) {
    String alias = file.required("jdbcalias", "reports");
    Map<String, String> aliases = new LinkedHashMap<>();
    for (String key : file.asMap().keySet()) {
      if (key.matches("jdbc\\d+alias")) {
        file.get(key).ifPresent(value -> aliases.put(key, value));
      }
    }
    List<String> chosen = new ArrayList<>(aliases.keySet());
    chosen.removeIf(key -> !aliases.get(key).equalsIgnoreCase(alias));
    if (chosen.isEmpty()) {
      throw badJob(
          "The key \"jdbcalias\" holds \"%s\", but no connection has that alias (see jdbc1alias,"
              + " jdbc2alias and so on). %s",
          alias, Spelling.suggest(alias, aliases.values()));
    }
    if (chosen.size() > 1) {
      throw badJob("The keys %s all hold \"%s\". Give each an alias of its own.", chosen, alias);
    }
    return chosen.get(0).replace("alias", "");
  }

  private static String mysqlUrl(PropertiesFile file, String keys) {
    requireNoSecret(file, keys + "options", keys + "passwd");
    String host =
        file.matching(
            keys + "host", "[\\w.-]+|\\[[\\p{XDigit}:]+]", "a host name or address alone", "db1");
    String port =
        file.get(keys + "port").isPresent()
            ? file.matching(keys + "port", PORT, "a port number", "3306")
            : "3306";
    String database =
        file.matching(keys + "db_name", "[\\w-]+", "a name in letters, digits, _ and -", "reports");
    // Without strict mode, MySQL stores the nearest value that fits. The rest lets the old driver
    // in DataX speak to a new server.
    return String.format(
            "jdbc:mysql://%s:%s/%s?sessionVariables=sql_mode='STRICT_ALL_TABLES'"
                + "&characterEncoding=UTF-8&enabledTLSProtocols=TLSv1.2"
                + "&allowPublicKeyRetrieval=true",
            host, port, database)
        + file.get(keys + "options").map(options -> "&" + options).orElse("");
  }
}
