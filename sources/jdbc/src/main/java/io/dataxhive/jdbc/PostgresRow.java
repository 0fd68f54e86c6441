package io.dataxhive.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.postgresql.util.ByteConverter;

/** Decodes a row of a binary COPY, or an array in it. Each value follows its length. */
final class PostgresRow extends PacketRow {
  /** A signature and flags, which the length of an extension follows. */
  private static final int HEADER_BYTES = 15;

  /** Days and times count from the year 2000. */
  private static final long EPOCH_DAY = 10_957;

  private static final long MIN_HIVE_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * SECONDS_PER_DAY;
  private static final long MAX_HIVE_SECOND =
      LocalDate.of(10_000, 1, 1).toEpochDay() * SECONDS_PER_DAY - 1;

  private static final int NEGATIVE = 0x4000;
  private static final int DIGITS_PER_GROUP = 4;
  private static final int GROUPS_PER_LONG = 4;
  private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000, 10_000};

  private final PostgresType[] types;
  private final boolean[] isArray;

  PostgresRow(List<PostgresColumn> columns, SourceOptions options) {
    this(columns.size(), options);
    for (int i = 0; i < types.length; i++) {
      types[i] = columns.get(i).type;
      isArray[i] = columns.get(i).isArray;
    }
  }

  private PostgresRow(int width, SourceOptions options) {
    super(width, options);
    types = new PostgresType[width];
    isArray = new boolean[width];
  }

  /** Returns false for the message that ends the rows. The first starts with the file's header. */
  boolean moveTo(byte[] message, boolean first) {
    packet = message;
    int at = first ? HEADER_BYTES + Integer.BYTES + intAt(HEADER_BYTES) : 0;
    short width = ByteConverter.int2(message, at);
    if (width == -1) {
      return false;
    }
    if (width != types.length || locate(at + Short.BYTES) != message.length) {
      throw LoadException.badJob(
          "The source does not send rows as PostgreSQL does. Put its own driver in a folder, and"
              + " name that in \"jdbcDriverDir\".");
    }
    return true;
  }

  /** Returns where the values end. */
  private int locate(int from) {
    int at = from;
    for (int i = 0; i < starts.length; i++) {
      lengths[i] = intAt(at);
      starts[i] = at + Integer.BYTES;
      at = starts[i] + Math.max(0, lengths[i]);
    }
    return at;
  }

  private int intAt(int at) {
    return ByteConverter.int4(packet, at);
  }

  @Override
  public void put(int field, ValueSink sink) {
    if (lengths[field] == NULL) {
      sink.putNull();
    } else if (isArray[field]) {
      sink.putList(array(types[field], starts[field]));
    } else {
      putScalar(types[field], starts[field], lengths[field], sink);
    }
  }

  private void putScalar(PostgresType type, int start, int length, ValueSink sink) {
    switch (type) {
      case BOOL:
        sink.putBoolean(packet[start] != 0);
        break;
      case INT2:
        sink.putLong(ByteConverter.int2(packet, start));
        break;
      case INT4:
        sink.putLong(intAt(start));
        break;
      case INT8:
        sink.putLong(ByteConverter.int8(packet, start));
        break;
      case OID:
        sink.putLong(Integer.toUnsignedLong(intAt(start)));
        break;
      case FLOAT4:
        sink.putFloat(ByteConverter.float4(packet, start));
        break;
      case FLOAT8:
        sink.putDouble(ByteConverter.float8(packet, start));
        break;
      case NUMERIC:
        putNumeric(start, length, sink);
        break;
      case BIT:
        int bits = intAt(start);
        putBits(bigEndian(start + 4, length - 4) >>> (-bits & 7), bits, sink);
        break;
      case DATE:
        putDay(intAt(start), sink);
        break;
      case TIMESTAMP:
      case TIMESTAMPTZ:
        putTime(ByteConverter.int8(packet, start), type == PostgresType.TIMESTAMPTZ, sink);
        break;
      case MONEY:
        String[] forms = new String(packet, start, length, UTF_8).split(" ", 2);
        sink.putMoney(forms[1], forms[0]);
        break;
      case BYTEA:
        putBytes(start, length, sink);
        break;
      default:
        putText(start, length, sink);
    }
  }

  /**
   * A count, the power of 10,000 of the first group, a sign, a scale, and groups of four digits.
   */
  private void putNumeric(int start, int length, ValueSink sink) {
    int count = ByteConverter.int2(packet, start);
    int weight = ByteConverter.int2(packet, start + 2);
    int sign = ByteConverter.int2(packet, start + 4);
    int scale = ByteConverter.int2(packet, start + 6);
    int fractionGroups = (scale + DIGITS_PER_GROUP - 1) / DIGITS_PER_GROUP;
    int groups = weight + 1 + fractionGroups;
    if (sign != 0 && sign != NEGATIVE
        || groups > GROUPS_PER_LONG
        || fractionGroups > GROUPS_PER_LONG) {
      Number wide = ByteConverter.numeric(packet, start, length);
      if (wide instanceof BigDecimal) {
        sink.putNumber(((BigDecimal) wide).toPlainString());
      } else {
        sink.putText(wide.toString());
      }
      return;
    }
    long unscaled = 0;
    for (int i = 0; i < groups; i++) {
      unscaled =
          unscaled * 10_000 + (i < count ? ByteConverter.int2(packet, start + 8 + 2 * i) : 0);
    }
    unscaled /= POWERS_OF_TEN[fractionGroups * DIGITS_PER_GROUP - scale];
    sink.putDecimal(sign == 0 ? unscaled : -unscaled, scale);
  }

  private static void putDay(int days, ValueSink sink) {
    if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
      sink.putText(days > 0 ? "infinity" : "-infinity");
    } else if (isInHiveRange((EPOCH_DAY + days) * SECONDS_PER_DAY)) {
      sink.putDay(EPOCH_DAY + days);
    } else {
      sink.putText(formatDate(LocalDate.ofEpochDay(EPOCH_DAY + days), ""));
    }
  }

  private void putTime(long micros, boolean isInstant, ValueSink sink) {
    long seconds = EPOCH_DAY * SECONDS_PER_DAY + Math.floorDiv(micros, (long) MICROS_PER_SECOND);
    int nanos = (int) Math.floorMod(micros, (long) MICROS_PER_SECOND) * NANOS_PER_MICRO;
    if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
      sink.putText(micros > 0 ? "infinity" : "-infinity");
      return;
    }
    long localSeconds = isInstant ? seconds + options.zone.offsetAt(seconds) : seconds;
    if (!isInHiveRange(localSeconds)) {
      LocalDateTime time = LocalDateTime.ofEpochSecond(localSeconds, nanos, ZoneOffset.UTC);
      sink.putText(formatDate(time.toLocalDate(), " " + time.format(ISO_LOCAL_TIME)));
    } else if (isInstant) {
      sink.putInstant(localSeconds, nanos, seconds);
    } else {
      sink.putWallClock(seconds, nanos);
    }
  }

  private static boolean isInHiveRange(long localSeconds) {
    return localSeconds >= MIN_HIVE_SECOND && localSeconds <= MAX_HIVE_SECOND;
  }

  /** PostgreSQL's ISO format, in which the era follows {@code timeSuffix}. */
  private static String formatDate(LocalDate date, String timeSuffix) {
    return String.format(
        Locale.ROOT,
        "%04d-%02d-%02d%s%s",
        date.get(ChronoField.YEAR_OF_ERA),
        date.getMonthValue(),
        date.getDayOfMonth(),
        timeSuffix,
        date.getYear() < 1 ? " BC" : "");
  }

  /**
   * A count of dimensions, flags, a type, each dimension's size and lower bound, and the values.
   */
  private SourceRow array(PostgresType type, int start) {
    int[] sizes = new int[intAt(start)];
    int count = sizes.length == 0 ? 0 : 1;
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = intAt(start + 12 + 8 * i);
      count *= sizes[i];
    }
    PostgresRow elements = new PostgresRow(count, options);
    Arrays.fill(elements.types, type);
    elements.packet = packet;
    elements.locate(start + 12 + 8 * sizes.length);
    return sizes.length > 1 ? new Subarray(elements, sizes, 0, 0) : elements;
  }
}
