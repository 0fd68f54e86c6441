package io.dataxhive.formats.schema;

import io.dataxhive.api.LoadException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Evaluates the DEFAULT clauses that need no query engine: literals, casts of them, and "now". */
final class DefaultValue {
  private static final Pattern CAST =
      Pattern.compile("(?is)cast\\s*\\((.*)\\s+as\\s+[\\w\\s]+(?:\\([\\d\\s,]+\\))?\\s*\\)");
  private static final Pattern STRING =
      Pattern.compile(
          "(?is)(?:date|timestamp(?:localtz)?)?\\s*(['\"])((?:\\\\.|(?!\\1)[^\\\\])*)\\1");
  private static final Pattern NUMBER =
      Pattern.compile("(?i)([+-]?)\\s*(\\d+\\.?\\d*(?:e[+-]?\\d+)?)(?:bd|[ysldf])?");
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:u(\\p{XDigit}{4})|([01][0-7]{2})|(.))");

  private DefaultValue() {}

  /** The column's default as text, or null for NULL. */
  static String of(Column column, String user, LocalDateTime now) {
    String sql = column.defaultSql() == null ? "null" : column.defaultSql().trim();
    for (Matcher cast = CAST.matcher(sql); cast.matches(); cast = CAST.matcher(sql)) {
      sql = cast.group(1).trim();
    }
    Matcher string = STRING.matcher(sql);
    if (string.matches()) {
      return unescape(string.group(2));
    }
    Matcher number = NUMBER.matcher(sql);
    if (number.matches()) {
      return number.group(1) + number.group(2);
    }
    String word = sql.toLowerCase(Locale.ROOT).replaceFirst("\\s*\\(\\s*\\)$", "");
    switch (word) {
      case "null":
        return null;
      case "true":
      case "false":
        return word;
      case "current_user":
        return user;
      case "current_date":
        return now.toLocalDate().toString();
      case "current_timestamp":
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS").format(now);
      default:
        throw LoadException.badJob(
            "Column \"%s\" is left out, and only Hive can work out its default %s. Send the column"
                + " from the reader and name it in \"column\".",
            column.name(), column.defaultSql());
    }
  }

  private static String unescape(String literal) {
    StringBuffer text = new StringBuffer();
    Matcher escape = ESCAPE.matcher(literal);
    while (escape.find()) {
      escape.appendReplacement(text, "");
      if (escape.group(3) == null) {
        text.append(
            (char)
                (escape.group(1) != null
                    ? Integer.parseInt(escape.group(1), 16)
                    : Integer.parseInt(escape.group(2), 8)));
      } else if ("%_".contains(escape.group(3))) {
        // Hive keeps the backslash here, for LIKE.
        text.append(escape.group());
      } else {
        int control = "0bnrtZ".indexOf(escape.group(3));
        text.append(
            control < 0 ? escape.group(3) : "\0\b\n\r\t\u001a".substring(control, control + 1));
      }
    }
    return escape.appendTail(text).toString();
  }
}
