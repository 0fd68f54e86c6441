package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits HiveQL into statements, and hides its quoted text from code that searches it. */
final class HiveScript {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?<quoted>'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`]*+`)|(?<comment>--[^\\n"
              + "]*+|/\\*(?!\\+).*?\\*/)|(?<open>['\"`]|/\\*(?!\\+))|(?<space>\\h)");

  private HiveScript() {}

  /** The statements, without comments and semicolons. */
  static List<String> statements(String script) {
    String text = rewrite(script.replaceAll("\r\n?", "\n"), quoted -> quoted);
    List<String> statements = new ArrayList<>();
    int start = 0;
    for (String piece : maskQuoted(text).split(";")) {
      statements.add(text.substring(start, start + piece.length()).trim());
      start += piece.length() + 1;
    }
    statements.removeIf(String::isEmpty);
    return statements;
  }

  /** The statement with each character of quoted text turned into an underscore. */
  static String maskQuoted(String statement) {
    return rewrite(statement, quoted -> String.join("", Collections.nCopies(quoted.length(), "_")));
  }

  private static String rewrite(String text, UnaryOperator<String> ofQuoted) {
    StringBuilder result = new StringBuilder();
    int end = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); end = token.end()) {
      if (token.group("open") != null) {
        throw badJob(
            "The %s on line %d of the query is never closed.",
            token.group(), text.substring(0, token.end()).split("\n").length);
      }
      result.append(text, end, token.start());
      result.append(token.group("quoted") == null ? " " : ofQuoted.apply(token.group()));
    }
    return result.append(text, end, text.length()).toString();
  }
}
