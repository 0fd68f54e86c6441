package io.dataxhive.flink.kafka;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.TableOptions;
import io.dataxhive.flink.HiveSink;
import io.dataxhive.hive.distributed.EngineOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.kafka.clients.CommonClientConfigs;

/** The keys of the Kafka job. */
final class JobSettings {
  static final String SERVERS = "kafka.bootstrap.servers";

  private static final String CLIENT_PREFIX = "kafka.";
  private static final List<String> KEYS =
      Arrays.asList(
          SERVERS,
          "topics",
          "format",
          "startFrom",
          "stopAtEnd",
          "deadLetterTopic",
          "kafkaColumns",
          "dateKey",
          "dateFormat",
          "createTable",
          "transactional",
          "jsonColumns");

  /** Joined at run time, as the jar's build renames this package in every constant. */
  private static final String KAFKA_PACKAGE = String.join(".", "org", "apache", "kafka", "");

  private static final String RENAMED_PACKAGE =
      CommonClientConfigs.class.getName().replace("clients.CommonClientConfigs", "");

  final Map<String, Object> keys;
  final Options options;
  final TableName table;
  final List<String> topics;
  final boolean json;
  final boolean fromLatest;
  final boolean stopAtEnd;

  /** Null if a malformed message is to stop the job. */
  final String deadLetterTopic;

  private final Map<String, String> client = new HashMap<>();

  JobSettings(Map<String, String> given) {
    Map<String, String> others = new HashMap<>();
    given.forEach(
        (key, value) -> {
          String lower = key.toLowerCase(Locale.ROOT);
          if (lower.startsWith(CLIENT_PREFIX)) {
            // Such as the login module in sasl.jaas.config.
            client.put(
                lower.substring(CLIENT_PREFIX.length()),
                value.replace(KAFKA_PACKAGE, RENAMED_PACKAGE));
          }
          if (!lower.startsWith(CLIENT_PREFIX) || lower.equals(SERVERS)) {
            others.put(key, value);
          }
        });
    List<String> own = new ArrayList<>(KEYS);
    own.addAll(HiveSink.KEYS);
    keys = EngineOptions.of(others, own);
    options = new Options(keys);
    options.requiredText(SERVERS, "host:9092");
    table = TableOptions.tableName(options, "default");
    topics = items(options.requiredText("topics", "orders,refunds"));
    json = options.choice("format", "text", "text", "json").equals("json");
    fromLatest = options.choice("startFrom", "earliest", "earliest", "latest").equals("latest");
    stopAtEnd = options.flag("stopAtEnd", false);
    deadLetterTopic = options.text("deadLetterTopic", null);
    if (topics.contains(deadLetterTopic)) {
      throw LoadException.badJob(
          "The \"deadLetterTopic\" %s is among the \"topics\", so a malformed message would go"
              + " round for ever. Name another.",
          deadLetterTopic);
    }
  }

  /** The items of a comma list. */
  static List<String> items(String list) {
    return Arrays.stream(list.split(","))
        .map(String::trim)
        .filter(item -> !item.isEmpty())
        .distinct()
        .collect(Collectors.toList());
  }

  /** The settings of every Kafka client. */
  Properties client() {
    Properties properties = new Properties();
    properties.putAll(client);
    return properties;
  }
}
