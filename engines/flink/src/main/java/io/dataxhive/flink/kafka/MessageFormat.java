package io.dataxhive.flink.kafka;

import io.dataxhive.flink.rows.RecordFormat;
import io.dataxhive.flink.rows.RecordRow;
import io.dataxhive.formats.schema.Column;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Which part of a message fills which column. */
final class MessageFormat implements RecordFormat<Message> {
  private static final long serialVersionUID = 1L;

  private final LinkedHashMap<String, Origin> origins;
  private final boolean refusesClashes;
  private final ZoneId zone;
  private final String dateFormat;

  /**
   * @param refusesClashes whether a JSON field with the name of one of Kafka's columns leaves in
   *     doubt which of the two is meant
   * @param zone null if no column takes the date
   */
  MessageFormat(
      LinkedHashMap<String, Origin> origins,
      boolean refusesClashes,
      ZoneId zone,
      String dateFormat) {
    this.origins = origins;
    this.refusesClashes = refusesClashes;
    this.zone = zone;
    this.dateFormat = dateFormat;
  }

  @Override
  public List<String> columns() {
    return new ArrayList<>(origins.keySet());
  }

  @Override
  public RecordRow<Message> newRow(List<Column> columns) {
    return new MessageRow(
        origins, refusesClashes, zone == null ? null : new Days(zone, dateFormat));
  }
}
