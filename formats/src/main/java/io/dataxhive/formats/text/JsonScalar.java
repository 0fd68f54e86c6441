package io.dataxhive.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.Base64Variants;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.dataxhive.formats.codec.PrimitiveParser;
import io.dataxhive.formats.convert.Batches;
import java.io.IOException;
import java.io.StringWriter;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/**
 * Reads a JSON value or a map's key as one primitive type. Hive 3 fails on most values of another
 * kind, and Hive 4 makes something of them, such as 0 of "abc".
 */
final class JsonScalar {
  private final TypeDescription type;
  private final Category category;
  private final JsonDialect dialect;
  private final PrimitiveParser parser;
  private byte[] ascii = new byte[64];

  JsonScalar(TypeDescription type, JsonDialect dialect, PrimitiveParser parser) {
    this.type = type;
    this.category = type.getCategory();
    this.dialect = dialect;
    this.parser = parser;
  }

  static JsonParseException misfit(JsonParser json, TypeDescription type) {
    String path = json.getParsingContext().pathAsPointer().toString();
    return new JsonParseException(json, "the value at " + path + " is no " + type);
  }

  void read(JsonParser json, ColumnVector vector, int index) throws IOException {
    if (json.currentToken().isStructStart() && category != Category.STRING) {
      throw misfit(json, type);
    }
    try {
      store(json, vector, index);
    } catch (IllegalArgumentException notOfTheType) {
      throw misfit(json, type);
    }
  }

  private void store(JsonParser json, ColumnVector vector, int index) throws IOException {
    switch (category) {
      case BOOLEAN:
        ((LongColumnVector) vector).vector[index] = isTrue(json) ? 1 : 0;
        break;
      case BYTE:
        ((LongColumnVector) vector).vector[index] = (byte) integer(json);
        break;
      case SHORT:
        ((LongColumnVector) vector).vector[index] = (short) integer(json);
        break;
      case INT:
      case LONG:
        ((LongColumnVector) vector).vector[index] = integer(json);
        break;
      case FLOAT:
        ((DoubleColumnVector) vector).vector[index] = (float) floating(json);
        break;
      case DOUBLE:
        ((DoubleColumnVector) vector).vector[index] = floating(json);
        break;
      case BINARY:
        storeBinary(json, vector, index);
        break;
      default:
        storeText(json, vector, index);
    }
  }

  private void storeBinary(JsonParser json, ColumnVector vector, int index) throws IOException {
    if (!dialect.base64) {
      storeBytes(json.getText().getBytes(UTF_8), vector, index);
    } else if (isString(json)) {
      storeBytes(Base64Variants.getDefaultVariant().decode(json.getText().trim()), vector, index);
    } else {
      Batches.setNull(vector, index, true);
    }
  }

  private static boolean isString(JsonParser json) {
    return json.hasToken(JsonToken.VALUE_STRING) || json.hasToken(JsonToken.FIELD_NAME);
  }

  private boolean isTrue(JsonParser json) throws IOException {
    if (!dialect.hive4) {
      return Boolean.parseBoolean(json.getText());
    }
    return json.hasToken(JsonToken.VALUE_NUMBER_INT)
        ? json.getBigIntegerValue().signum() != 0
        : json.getText().trim().equals("true");
  }

  private long integer(JsonParser json) throws IOException {
    boolean wide = category == Category.LONG;
    if (!dialect.hive4) {
      long value =
          json.hasToken(JsonToken.FIELD_NAME)
              ? Long.parseLong(json.getText())
              : json.getLongValue();
      int bits = wide ? Long.SIZE : category == Category.INT ? Integer.SIZE : Short.SIZE;
      // It lets a tinyint be unsigned.
      if (category == Category.BYTE
          ? value < Byte.MIN_VALUE || value > 0xFF
          : value << -bits >> -bits != value) {
        throw misfit(json, type);
      }
      return value;
    }
    if (isString(json)) {
      String text = json.getText();
      return wide ? NumberInput.parseAsLong(text, 0) : NumberInput.parseAsInt(text, 0);
    }
    if (json.currentToken().isBoolean()) {
      return json.getBooleanValue() ? 1 : 0;
    }
    Number number = json.getNumberValue();
    return wide ? number.longValue() : number.intValue();
  }

  private double floating(JsonParser json) throws IOException {
    if (json.currentToken().isNumeric()) {
      return json.getDoubleValue();
    }
    if (!dialect.hive4) {
      return json.hasToken(JsonToken.FIELD_NAME)
          ? Double.parseDouble(json.getText())
          : json.getDoubleValue();
    }
    return isString(json)
        ? NumberInput.parseAsDouble(json.getText(), 0)
        : json.getBooleanValue() ? 1 : 0;
  }

  /** A decimal keeps all of its digits, although Hive 4.0 passes a JSON number through a double. */
  private void storeText(JsonParser json, ColumnVector vector, int index) throws IOException {
    if (json.currentToken().isStructStart()) {
      StringWriter compact = new StringWriter();
      try (JsonGenerator copy = JsonField.JSON.createGenerator(compact)) {
        copy.copyCurrentStructure(json);
      }
      storeBytes(compact.toString().getBytes(UTF_8), vector, index);
    } else if (dialect.hive4
        && category != Category.DECIMAL
        && json.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
      storeBytes(NumberOutput.toString(json.getDoubleValue(), true).getBytes(UTF_8), vector, index);
    } else if (copyAscii(json)) {
      parser.parse(ascii, 0, json.getTextLength(), vector, index);
    } else {
      storeBytes(json.getText().getBytes(UTF_8), vector, index);
    }
    if (vector.isNull[index] && category == Category.DECIMAL) {
      // In JSON, Hive 3 too ignores spaces around it.
      storeBytes(json.getText().trim().getBytes(UTF_8), vector, index);
    }
    if (vector.isNull[index]
        && (category == Category.DATE || category == Category.TIMESTAMP && !dialect.hive4)) {
      throw misfit(json, type);
    }
  }

  /** Spares the usual text a string. Returns false if it is not all ASCII. */
  private boolean copyAscii(JsonParser json) throws IOException {
    char[] text = json.getTextCharacters();
    int start = json.getTextOffset();
    int length = json.getTextLength();
    ascii = ascii.length < length ? new byte[length] : ascii;
    int all = 0;
    for (int i = 0; i < length; i++) {
      all |= text[start + i];
      ascii[i] = (byte) text[start + i];
    }
    return all < 0x80;
  }

  private void storeBytes(byte[] text, ColumnVector vector, int index) {
    parser.parse(text, 0, text.length, vector, index);
  }
}
