package io.dataxhive.flink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.JsonLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Picks the named fields, in any letter case, out of one JSON object after another. */
final class JsonFields {
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final JsonFactory JSON =
      JsonFactory.builder().streamReadConstraints(JsonLimits.CONSTRAINTS).build();

  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private final Map<String, Integer> positions = new HashMap<>();
  private final Object[] values;
  private final boolean[] present;

  /** {@code names} are in lower case. */
  JsonFields(List<String> names) {
    names.forEach(name -> positions.put(name, positions.size()));
    values = new Object[names.size()];
    present = new boolean[names.size()];
  }

  /**
   * Null, as in a tombstone, has no fields. Throws {@link BadValueException} for no JSON object.
   */
  void read(byte[] message) {
    Arrays.fill(values, null);
    Arrays.fill(present, false);
    if (message == null) {
      return;
    }
    try {
      CharBuffer decoded = utf8.decode(ByteBuffer.wrap(message));
      char[] text = decoded.array();
      if (decoded.hasRemaining() && text[0] == BYTE_ORDER_MARK) {
        text[0] = ' ';
      }
      try (JsonParser parser = JSON.createParser(text, 0, decoded.limit())) {
        readObject(parser, text);
      }
    } catch (CharacterCodingException e) {
      throw new BadValueException("the message is not UTF-8 text");
    } catch (JsonProcessingException e) {
      throw JsonLimits.explain(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readObject(JsonParser parser, char[] text) throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      throw new BadValueException("the message is not a JSON object");
    }
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      Integer position = positions.get(name.toLowerCase(Locale.ROOT));
      parser.nextToken();
      if (position == null) {
        parser.skipChildren();
      } else if (present[position]) {
        throw new BadValueException("the field \"" + name + "\" is repeated in the message");
      } else {
        present[position] = true;
        values[position] = currentValue(parser, text);
      }
    }
    if (parser.nextToken() != null) {
      throw new BadValueException("more text follows the message's JSON object");
    }
  }

  /** Fractions keep their digits, and objects and arrays their text, for the converters. */
  private static Object currentValue(JsonParser parser, char[] text) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      int start = (int) parser.currentTokenLocation().getCharOffset();
      int end = (int) parser.skipChildren().currentLocation().getCharOffset();
      return new String(text, start, end - start);
    }
    if (token.isBoolean()) {
      return parser.getBooleanValue();
    }
    if (token == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return parser.getLongValue();
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  boolean has(int position) {
    return present[position];
  }

  /** A string, a long, a boolean or null. */
  Object value(int position) {
    return values[position];
  }
}
