package io.dataxhive.formats.convert;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Fills a binary column. */
final class BinaryConverter extends Converter {
  BinaryConverter(ValueRules rules) {
    super(rules);
  }

  @Override
  public void putBytes(ColumnVector vector, int index, byte[] bytes) {
    ((BytesColumnVector) vector).setVal(index, bytes);
  }

  @Override
  public void putText(ColumnVector vector, int index, String text) {
    if (text.isEmpty()) {
      putNull(vector, index);
      return;
    }
    try {
      ByteBuffer bytes = rules.charset().newEncoder().encode(CharBuffer.wrap(text));
      ((BytesColumnVector) vector).setVal(index, bytes.array(), 0, bytes.limit());
    } catch (CharacterCodingException e) {
      throw new BadValueException(
          "the text has a character that "
              + rules.charset()
              + " cannot encode; send bytes, or use a string column");
    }
  }
}
