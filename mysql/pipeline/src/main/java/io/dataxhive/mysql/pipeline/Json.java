package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes and reads JSON. */
final class Json {
  static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  /** A quoted string, which Python reads the same way. */
  static String string(String text) {
    return TextNode.valueOf(text).toString();
  }

  /** A parser's own message would quote the text, which may hold a password. */
  static JsonNode parse(String text, String what) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      throw badJob("%s is not JSON, near line %d.", what, e.getLocation().getLineNr());
    }
  }

  /** Replaces each ${name} that has a value, in one pass, so that no value is read again. */
  static String fill(String template, Map<String, String> values) {
    StringBuffer filled = new StringBuffer();
    Matcher variable = Pattern.compile("\\$\\{(\\w+)}").matcher(template);
    while (variable.find()) {
      String value = values.getOrDefault(variable.group(1), variable.group());
      variable.appendReplacement(filled, Matcher.quoteReplacement(value));
    }
    return variable.appendTail(filled).toString();
  }
}
