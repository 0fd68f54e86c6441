package io.dataxhive.formats.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.parquet.ParquetCalendar;
import io.dataxhive.formats.parquet.ParquetFormat;
import io.dataxhive.formats.schema.Column;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parquet gets the instant that was sent, also in the hour that comes twice. */
class ParquetInstantsTest {
  private static long stored(
      String type, ZoneId source, ZoneId file, BiConsumer<Converter, ColumnVector> put) {
    TypeDescription schema = Column.struct(TestRow.columns("c " + type));
    TimestampColumnVector vector = (TimestampColumnVector) Batches.create(schema, 1).cols[0];
    put.accept(
        Converter.of(
            schema.getChildren().get(0),
            new ValueRules(TimeZone.getTimeZone(source), UTF_8, List.of()),
            file == null
                ? ValueLimits.NONE
                : new ParquetFormat("NONE", file, ParquetCalendar.HYBRID, null),
            true),
        vector);
    return vector.time[0] / 1000;
  }

  @ParameterizedTest
  @CsvSource({
    "America/New_York, 2027-11-07T06:00:00Z",
    "Australia/Lord_Howe, 2027-04-03T15:00:00Z",
    "Asia/Shanghai, 1991-09-14T17:00:00Z"
  })
  void fromEveryKindOfSource(ZoneId zone, Instant change) {
    assertThat(zone.getRules().nextTransition(change.minusSeconds(1)).getInstant())
        .isEqualTo(change);
    for (int minutes = -90; minutes <= 90; minutes += 10) {
      ZonedDateTime time = change.plusSeconds(60L * minutes).atZone(zone);
      long second = time.toEpochSecond();
      long wall = time.toLocalDateTime().toEpochSecond(ZoneOffset.UTC);
      List<BiConsumer<Converter, ColumnVector>> sources =
          List.of(
              (to, vector) -> to.putInstant(vector, 0, second, 0),
              (to, vector) -> to.putWallClock(vector, 0, wall, 0, second),
              (to, vector) -> to.putLong(vector, 0, second * 1000),
              (to, vector) -> to.putText(vector, 0, time.toOffsetDateTime().toString()),
              (to, vector) ->
                  to.putMoment(vector, 0, new TestRow.At(second * 1000, zone.getId(), false)));
      for (BiConsumer<Converter, ColumnVector> source : sources) {
        assertThat(stored("timestamp", zone, zone, source)).as("%s", time).isEqualTo(second);
        assertThat(stored("timestamp with local time zone", zone, null, source)).isEqualTo(second);
        // This is parquetUtcTimestamp.
        assertThat(stored("timestamp", zone, ZoneOffset.UTC, source)).isEqualTo(wall);
      }
    }
  }

  @Test
  void aTimeThatTheClocksSkipIsNoInstant() {
    assertThatThrownBy(
            () ->
                stored(
                    "timestamp with local time zone",
                    ZoneId.of("America/New_York"),
                    null,
                    (to, vector) -> to.putText(vector, 0, "2027-03-14 02:30")))
        .hasMessageContaining("skip that time; send it with its offset");
  }
}
