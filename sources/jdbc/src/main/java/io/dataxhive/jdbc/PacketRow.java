package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;

/** A row whose values lie in one array of bytes, as its server sent them. */
abstract class PacketRow implements SourceRow {
  static final int SECONDS_PER_DAY = 86_400;
  static final int MICROS_PER_SECOND = 1_000_000;
  static final int NANOS_PER_MICRO = 1000;

  /** Each value's length, or this. */
  static final int NULL = -1;

  final int[] starts;
  final int[] lengths;
  final SourceOptions options;
  byte[] packet;

  PacketRow(int width, SourceOptions options) {
    this.options = options;
    starts = new int[width];
    lengths = new int[width];
  }

  @Override
  public final int width() {
    return starts.length;
  }

  @Override
  public final int byteSize() {
    return packet.length;
  }

  @Override
  public final boolean isNull(int field) {
    return lengths[field] == NULL;
  }

  final void putText(int start, int length, ValueSink sink) {
    Charset charset = options.mandatoryEncoding;
    if (charset == null) {
      sink.putUtf8(packet, start, length);
      return;
    }
    try {
      sink.putText(charset.newDecoder().decode(ByteBuffer.wrap(packet, start, length)).toString());
    } catch (CharacterCodingException e) {
      sink.putUnreadable("the bytes are not " + charset + " text; check \"mandatoryEncoding\"");
    }
  }

  final void putBytes(int start, int length, ValueSink sink) {
    sink.putBytes(Arrays.copyOfRange(packet, start, start + length));
  }

  /** The number in bytes that start with the highest. */
  final long bigEndian(int start, int length) {
    long value = 0;
    for (int i = 0; i < length; i++) {
      value = value << Byte.SIZE | packet[start + i] & 0xFF;
    }
    return value;
  }

  static void putUnsigned(long value, ValueSink sink) {
    if (value >= 0) {
      sink.putLong(value);
    } else {
      sink.putNumber(Long.toUnsignedString(value));
    }
  }

  static void putBits(long value, long count, ValueSink sink) {
    if (count == 1) {
      sink.putBoolean(value != 0);
    } else {
      putUnsigned(value, sink);
    }
  }
}
