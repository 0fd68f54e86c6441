package io.dataxhive.flink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.flink.BadRecordHandler;
import io.dataxhive.flink.rows.RecordRow;
import io.dataxhive.flink.rows.Scalars;
import io.dataxhive.formats.convert.BadValueException;
import io.dataxhive.formats.convert.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A Kafka message as a row. */
final class MessageRow implements RecordRow<Message> {
  /** The year 10000, less a day for the zone. Producers that send microseconds land beyond it. */
  private static final long END_MILLIS = 253_402_214_400_000L;

  private final List<String> columns;
  private final Origin[] origins;
  private final boolean refusesClashes;
  private final Days days;

  /** Null if no column is a JSON field. */
  private final JsonFields json;

  private Message message;

  MessageRow(Map<String, Origin> origins, boolean refusesClashes, Days days) {
    this.columns = new ArrayList<>(origins.keySet());
    this.origins = origins.values().toArray(new Origin[0]);
    this.refusesClashes = refusesClashes;
    this.days = days;
    json = origins.containsValue(Origin.FIELD) ? new JsonFields(columns) : null;
  }

  @Override
  public void set(Message record) {
    message = record;
    if (days != null && (message.timestamp < 0 || message.timestamp >= END_MILLIS)) {
      throw new BadValueException(
          "the message's timestamp "
              + message.timestamp
              + " gives no date between the years 1970 and 9999");
    }
    if (json == null) {
      return;
    }
    json.read(message.value);
    for (int i = 0; refusesClashes && i < origins.length; i++) {
      if (json.has(i) && Origin.KAFKA.contains(origins[i])) {
        throw BadRecordHandler.stop(
            String.format(
                "The message at %s has a field \"%s\", and that column could also mean Kafka's own."
                    + " List the columns that mean Kafka's in \"kafkaColumns\", or set it to none.",
                message, columns.get(i)));
      }
    }
  }

  @Override
  public int width() {
    return origins.length;
  }

  @Override
  public int byteSize() {
    return 64 + length(message.key) + length(message.value);
  }

  private static int length(byte[] bytes) {
    return bytes == null ? 0 : bytes.length;
  }

  @Override
  public void put(int field, Cell cell) {
    try {
      Scalars.put(value(field), cell);
    } catch (BadValueException e) {
      Origin origin = origins[field];
      if (origin == Origin.FIELD || origin == Origin.KEY || origin == Origin.MSG) {
        throw e;
      }
      // The table is at fault, and every later message would go to the dead letters too.
      throw BadRecordHandler.stop(
          String.format(
              "Column \"%s\" cannot take %s, for the message at %s: %s. Change its type to %s.",
              columns.get(field), show(field), message, e.getMessage(), origin.type));
    }
  }

  private Object value(int field) {
    switch (origins[field]) {
      case TOPIC:
        return message.topic;
      case PARTITION:
        return message.partition;
      case OFFSET:
        return message.offset;
      case KEY:
        return message.key;
      case MSG:
        return message.value;
      case DATE:
        return days.of(message.timestamp);
      default:
        return json.value(field);
    }
  }

  @Override
  public String show(int field) {
    Object value = value(field);
    return value instanceof byte[] ? new String((byte[]) value, UTF_8) : Scalars.show(value);
  }
}
