package io.dataxhive.api.util;

import static io.dataxhive.api.LoadException.badJob;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * The keys and values of a properties file. Keys match in any letter case. Any line may hold a
 * password, so an error in reading the file quotes no value.
 */
public final class PropertiesFile {
  /** The rules by which a file's text is split into keys and values. */
  public interface Syntax {
    /** Passes each key and its value to {@code entries}, in the file's order. */
    void parse(String text, BiConsumer<String, String> entries);
  }

  /** The syntax of java.util.Properties, except that spaces after a value are dropped. */
  public static final Syntax JAVA =
      (text, entries) -> parseAsJava(text, (key, value) -> entries.accept(key, value.trim()));

  private final SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private PropertiesFile() {}

  /** Reads a file in UTF-8, and refuses a key that has two different values. */
  public static PropertiesFile read(Path file, Syntax syntax) {
    return parse(TextFile.read(file, "properties file"), syntax);
  }

  public static PropertiesFile parse(String text, Syntax syntax) {
    PropertiesFile file = new PropertiesFile();
    syntax.parse(text, file::addChecked);
    return file;
  }

  /**
   * Reads a file that was written for a Java library such as DBCP, and gives it the same meaning:
   * it may be in Latin-1, a key's last value counts, and spaces after a value are kept.
   */
  public static PropertiesFile parseLeniently(byte[] content) {
    PropertiesFile file = new PropertiesFile();
    parseAsJava(TextFile.decodeUnicodeOrLatin1(content), file.values::put);
    return file;
  }

  private static void parseAsJava(String text, BiConsumer<String, String> entries) {
    // The table that Properties fills would lose the order, and hide a key that is there twice.
    Properties parser =
        new Properties() {
          private static final long serialVersionUID = 1L;

          @Override
          public synchronized Object put(Object key, Object value) {
            entries.accept((String) key, (String) value);
            return null;
          }
        };
    try {
      parser.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      throw badJob(
          "The properties file has a \\u that is not followed by four hexadecimal digits. Write a"
              + " backslash as \\\\.");
    }
  }

  private void addChecked(String key, String value) {
    if (TextFile.hasUndecodedBytes(key + value)) {
      throw badJob(
          "The line with the key \"%s\" is not UTF-8. Save the properties file as UTF-8.", key);
    }
    String earlier = values.put(key, value);
    if (earlier != null && !earlier.equals(value)) {
      throw badJob(
          "The key \"%s\" is in the properties file twice, with different values. Keep one.", key);
    }
  }

  /** Every entry, also those whose value is empty. */
  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(values);
  }

  /** An empty value counts as none. */
  public Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key)).filter(value -> !value.isEmpty());
  }

  public String required(String key, String example) {
    return get(key)
        .orElseThrow(
            () ->
                badJob(
                    "The key \"%s\" is missing from the properties file. Add a line such as"
                        + " %s=%s",
                    key, key, example));
  }

  /**
   * Requires the key, and that its value fits a pattern, which {@code rule} puts in words. The
   * error quotes the value, so this is not for passwords.
   */
  public String matching(String key, String pattern, String rule, String example) {
    String value = required(key, example);
    if (!value.matches(pattern)) {
      throw badJob("The key \"%s\" holds \"%s\". Write %s, such as %s.", key, value, rule, example);
    }
    return value;
  }
}
