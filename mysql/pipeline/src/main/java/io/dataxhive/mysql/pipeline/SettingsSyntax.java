package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;

import io.dataxhive.api.util.PropertiesFile;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The syntax of HiveToMysql.properties. Unlike Java's, it allows a comment after a value and quotes
 * around one, and a backslash is an ordinary character.
 */
final class SettingsSyntax implements PropertiesFile.Syntax {
  private static final Pattern ENTRY = Pattern.compile("(?s)([\\w.-]+)\\h*[:=：＝](.*)");
  private static final Pattern QUOTED = Pattern.compile("(?s)\\h*([\"'])(.*?)\\1(\\h+#.*)?");

  /** The keys in whose values a # starts a comment only after a space. */
  private static final Pattern MAY_HOLD_HASH = Pattern.compile(".*passwd|hiveurl");

  @Override
  public void parse(String text, BiConsumer<String, String> entries) {
    int number = 0;
    for (String typed : text.split("\r\n?|\n")) {
      number++;
      String line = strip(typed);
      if (line.isEmpty() || line.startsWith("#") || line.startsWith("!")) {
        continue;
      }
      Matcher entry = ENTRY.matcher(line);
      if (!entry.matches()) {
        throw badJob(
            "Line %d of the properties file is neither \"key: value\" nor \"key=value\". If it is a"
                + " comment, put # before it.",
            number);
      }
      String key = entry.group(1).toLowerCase(Locale.ROOT);
      entries.accept(key, value(key, entry.group(2)));
    }
  }

  private static String value(String key, String typed) {
    Matcher quoted = QUOTED.matcher(typed);
    if (quoted.matches()) {
      return quoted.group(2);
    }
    String value =
        MAY_HOLD_HASH.matcher(key).matches()
            ? strip(strip(typed).replaceFirst("(?s)\\h#.*|^#+(\\h.*|$)", ""))
            : strip(typed.replaceFirst("(?s)#.*", ""));
    // Properties.store escapes : and =, but in a password a backslash is part of the value.
    return key.endsWith("passwd") ? value : value.replaceAll("\\\\([:=])", "$1");
  }

  private static String strip(String text) {
    return text.replaceAll("^\\h+|\\h+$", "");
  }
}
