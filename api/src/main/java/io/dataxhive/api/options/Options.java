package io.dataxhive.api.options;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.TextFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A job's options as the user gave them, with keys in any letter case. Messages never repeat a
 * value that could be a secret.
 */
public final class Options {
  /** What DataX, DolphinScheduler and Airflow leave behind for a variable that was not set. */
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{[^}]*}?|\\$\\[[^]]*]|\\$[A-Za-z_]\\w*|\\{\\{.*}}");

  private static final String UNSET_VARIABLE =
      "The key \"%s\" still holds the variable %s. Give it a value, as in: datax.py -p"
          + " \"-Dname=value\" job.json, or datax-hive run job.json -Dname=value";

  private final Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public Options(Map<?, ?> parameter) {
    parameter.forEach(
        (name, value) -> {
          String key = name.toString().trim();
          if (value != null && values.put(key, value) != null) {
            throw LoadException.badJob(
                "The key \"%s\" is given twice, in different letter case. Keep one.", key);
          }
        });
  }

  /** Whether the key has a value; blank text is none, as job templates leave it in unused keys. */
  public boolean has(String key) {
    Object value = values.get(key);
    return value != null && !value.toString().trim().isEmpty();
  }

  /** The value as the job file has it, or null. */
  public Object raw(String key) {
    return values.get(key);
  }

  /** The value with its spaces, or null. */
  public String exactText(String key) {
    Object value = values.get(key);
    if (value instanceof Map || value instanceof Collection) {
      throw LoadException.badJob("The key \"%s\" takes one value, not a list or an object.", key);
    }
    return Objects.toString(value, null);
  }

  public String text(String key, String otherwise) {
    return has(key) ? exactText(key).trim() : otherwise;
  }

  public String requiredText(String key, String example) {
    if (!has(key)) {
      throw LoadException.badJob(
          "The key \"%s\" is missing. Set it, for example to \"%s\".", key, example);
    }
    return text(key, null);
  }

  public boolean flag(String key, boolean otherwise) {
    return has(key) ? choice(key, null, "true", "false").equals("true") : otherwise;
  }

  public long positive(String key, long otherwise) {
    String text = text(key, Long.toString(otherwise));
    if (!text.matches("0*[1-9]\\d{0,14}(\\.0*)?")) {
      throw LoadException.badJob(
          "The key \"%s\" is \"%s\". Give a whole number of 1 or more.", key, text);
    }
    return new BigDecimal(text).longValue();
  }

  /** Like {@link #positive}, but 0 is allowed. */
  public long count(String key, long otherwise) {
    String text = text(key, Long.toString(otherwise));
    if (!text.matches("\\d{1,15}(\\.0*)?")) {
      throw LoadException.badJob(
          "The key \"%s\" is \"%s\". Give a whole number of 0 or more.", key, text);
    }
    return new BigDecimal(text).longValue();
  }

  /** The items of {@link #list} as text, without blank ones. */
  public List<String> texts(String key) {
    return list(key).stream()
        .map(item -> Objects.toString(item, "").trim())
        .filter(item -> !item.isEmpty())
        .collect(Collectors.toList());
  }

  /**
   * Returns the allowed spelling of the value. The key is required if {@code otherwise} is null.
   */
  public String choice(String key, String otherwise, String... allowed) {
    return Choice.of(key, text(key, otherwise), allowed);
  }

  /** The items of a list; a single value counts as a list of one. */
  public List<?> list(String key) {
    if (!has(key)) {
      return Collections.emptyList();
    }
    Object value = values.get(key);
    return value instanceof List ? (List<?>) value : Collections.singletonList(value);
  }

  /** An object of settings; objects inside it become dotted keys. */
  public Map<String, String> settings(String key) {
    Map<String, String> flat = new LinkedHashMap<>();
    if (has(key)) {
      if (!(values.get(key) instanceof Map)) {
        throw LoadException.badJob(
            "The key \"%s\" takes an object, such as {\"name\": \"value\"}.", key);
      }
      flatten("", (Map<?, ?>) values.get(key), flat);
    }
    return flat;
  }

  private static void flatten(String prefix, Map<?, ?> tree, Map<String, String> flat) {
    tree.forEach(
        (name, value) -> {
          if (value instanceof Map) {
            flatten(prefix + name + ".", (Map<?, ?>) value, flat);
          } else if (value != null) {
            flat.put(prefix + name, value.toString());
          }
        });
  }

  /** The zone that the key "timeZone" names, if it is set. */
  public Optional<TimeZone> timeZone() {
    String id = text("timeZone", null);
    if (id == null) {
      return Optional.empty();
    }
    String known =
        ZoneId.getAvailableZoneIds().stream()
            .filter(id::equalsIgnoreCase)
            .findFirst()
            .orElse(id.toUpperCase(Locale.ROOT));
    try {
      // TimeZone alone reads "UTC+8" and every misspelt name as GMT.
      return Optional.of(
          TimeZone.getTimeZone(
              known.contains("/") ? ZoneId.of(known) : ZoneId.of(known).normalized()));
    } catch (DateTimeException e) {
      throw LoadException.badJob(
          "The key \"timeZone\" is \"%s\". Give a zone such as Asia/Shanghai, UTC or GMT+8.", id);
    }
  }

  /** The password in the key "password", or on the first line of the file "passwordFile". */
  public Optional<String> password() {
    if (!has("passwordFile")) {
      return Optional.ofNullable(exactText("password")).filter(password -> !password.isEmpty());
    }
    if (has("password")) {
      throw LoadException.badJob(
          "The keys \"password\" and \"passwordFile\" are both set. Keep one.");
    }
    try {
      byte[] content = Files.readAllBytes(Paths.get(text("passwordFile", null)));
      return Optional.of(TextFile.decodeUnicodeOrLatin1(content).split("[\r\n]", 2)[0])
          .filter(password -> !password.isEmpty());
    } catch (IOException e) {
      throw LoadException.badJob(
          "The key \"passwordFile\" names %s, which this user cannot read. Correct the"
              + " path or its permissions.",
          text("passwordFile", null));
    }
  }

  /** A copy in which one key has another value. */
  public Options with(String key, Object value) {
    Options copy = new Options(values);
    copy.values.put(key, value);
    return copy;
  }

  /** Refuses a variable that the scheduler forgot to set, which would otherwise become a name. */
  public void requireNoVariables(String... keys) {
    for (String key : keys) {
      Matcher variable = VARIABLE.matcher(Objects.toString(values.get(key), ""));
      if (variable.find()) {
        throw LoadException.badJob(UNSET_VARIABLE, key, variable.group());
      }
    }
  }

  /** The same for SQL, in which {@code $} and braces have other meanings too. */
  public void requireNoVariablesInSql(String... keys) {
    requireNoVariablesInSql(false, keys);
  }

  /** {@code isAnsi} is whether double quotes enclose an identifier, in which $ is no variable. */
  public void requireNoVariablesInSql(boolean isAnsi, String... keys) {
    for (String key : keys) {
      for (String sql : texts(key)) {
        Optional<String> variable = SqlVariables.findUnresolved(sql, isAnsi);
        if (variable.isPresent()) {
          throw LoadException.badJob(
              UNSET_VARIABLE + " (if it is literal text, write CONCAT('%s', '%s'))",
              key,
              variable.get(),
              variable.get().substring(0, 1),
              variable.get().substring(1));
        }
      }
    }
  }

  /** Refuses a key that is in none of the lists. */
  @SafeVarargs
  public final void requireKnown(Collection<String>... lists) {
    List<String> known = new ArrayList<>();
    for (Collection<String> list : lists) {
      known.addAll(list);
    }
    List<String> unknown = unknownKeys(known);
    if (!unknown.isEmpty()) {
      throw LoadException.badJob("%s", String.join(" ", unknown));
    }
  }

  /** One message for each key that is not among {@code known}. */
  public List<String> unknownKeys(Collection<String> known) {
    List<String> messages = new ArrayList<>();
    for (String key : values.keySet()) {
      if (known.stream().noneMatch(key::equalsIgnoreCase)) {
        messages.add("Unknown key \"" + key + "\". " + Spelling.suggest(key, known));
      }
    }
    return messages;
  }
}
