package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.JobSettings;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.util.TextFile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** A parsed DataX job file. */
final class JobDefinition {
  private static final int MAX_CHANNEL_COUNT = 1000;
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w+(?:\\.\\w+)*)}?");
  private static final Pattern STRING_OR_VARIABLE =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|" + VARIABLE.pattern());

  /** It accepts the extensions of JSON that DataX's parser does. */
  static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private final Object root;
  private final JobSettings settings;
  private final List<PluginPair> pairs;
  private final int channelCount;

  JobDefinition(Object root) {
    this.root = root;
    settings = new JobSettings(this::getValue);
    if (!(getValue("job.content") instanceof List<?> content) || content.isEmpty()) {
      throw LoadException.badJob(
          "The job file has no list job.content with a reader and a writer. \"datax-hive init\""
              + " prints a valid job file.");
    }
    for (String handler : List.of("job.preHandler", "job.postHandler")) {
      if (getValue(handler + ".pluginName") != null) {
        throw LoadException.badJob("%s needs DataX. Run this job with datax.py.", handler);
      }
    }
    pairs = content.stream().map(PluginPair::new).toList();
    double channels = settings.getNumber("job.setting.speed.channel").orElse(1);
    if (channels < 1 || channels > MAX_CHANNEL_COUNT || channels != Math.rint(channels)) {
      throw LoadException.badJob(
          "job.setting.speed.channel is %s. Give a whole number from 1 to %d.",
          getValue("job.setting.speed.channel"), MAX_CHANNEL_COUNT);
    }
    channelCount = (int) channels;
  }

  /** {@code variables} returns null for a variable that is not set. */
  static JobDefinition parse(String text, String fileName, UnaryOperator<String> variables) {
    // U+FFFD would silently replace the characters of a name or a condition.
    if (TextFile.hasUndecodedBytes(text)) {
      throw LoadException.badJob("The job file %s is not UTF-8 text. Save it as UTF-8.", fileName);
    }
    try {
      return new JobDefinition(JSON.readValue(expandVariables(text, variables), Object.class));
    } catch (JacksonException e) {
      throw LoadException.badJob(
          "The job file %s is not valid JSON%s: %s. Correct it, and give each variable a value with"
              + " -Dname=value.",
          fileName,
          e.getLocation() == null
              ? ""
              : " at line "
                  + e.getLocation().getLineNr()
                  + ", column "
                  + e.getLocation().getColumnNr(),
          // The token may be a password.
          e.getOriginalMessage()
              .replaceFirst("(?s)Unrecognized token.*", "a value lacks its quotes")
              .replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", ""));
    }
  }

  /** Inside a string a value is escaped, so that it stays text. Outside one it is JSON. */
  private static String expandVariables(String text, UnaryOperator<String> variables) {
    return STRING_OR_VARIABLE
        .matcher(text)
        .replaceAll(
            token -> {
              boolean isString = token.group().startsWith("\"");
              return Matcher.quoteReplacement(
                  VARIABLE
                      .matcher(token.group())
                      .replaceAll(
                          variable ->
                              Matcher.quoteReplacement(getText(variable, variables, isString))));
            });
  }

  /** As in DataX, a variable whose value is missing or blank stays in the text. */
  private static String getText(
      MatchResult variable, UnaryOperator<String> variables, boolean isInString) {
    String value = variables.apply(variable.group(1));
    if (value == null || value.isBlank()) {
      return variable.group();
    }
    // DataX would read it as the start of a JSON escape, so the two hosts would load other values.
    if (isInString && value.contains("\\")) {
      throw LoadException.badJob(
          "The value of the variable %s contains a backslash. Write that value in the job file.",
          variable.group(1));
    }
    return isInString ? value.replace("\"", "\\\"") : value;
  }

  private Object getValue(String path) {
    return getValue(root, path);
  }

  /** Returns the value at a dotted path below {@code parent}, or null. */
  static Object getValue(Object parent, String path) {
    Object value = parent;
    for (String name : path.split("\\.")) {
      value = value instanceof Map<?, ?> object ? object.get(name) : null;
    }
    return value;
  }

  JobSettings getSettings() {
    return settings;
  }

  List<PluginPair> getPairs() {
    return pairs;
  }

  int getChannelCount() {
    return channelCount;
  }

  /** Returns one channel's limit per second of the unit "record" or "byte", or 0 for none. */
  double getChannelRateLimit(String unit) {
    double jobLimit = settings.getNumber("job.setting.speed." + unit).orElse(0);
    return jobLimit > 0
        ? jobLimit / channelCount
        : Math.max(0, settings.getNumber("core.transport.channel.speed." + unit).orElse(0));
  }

  boolean isDryRun() {
    return isTrue("job.setting.dryRun");
  }

  boolean continuesAfterFailedPair() {
    return isTrue("job.setting.multiJobContinueOnError");
  }

  private boolean isTrue(String path) {
    return new Options(Collections.singletonMap(path, getValue(path))).flag(path, false);
  }
}
