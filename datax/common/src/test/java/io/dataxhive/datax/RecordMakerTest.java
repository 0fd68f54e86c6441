package io.dataxhive.datax;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.core.transport.exchanger.BufferedRecordExchanger;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.ValueSink;
import io.dataxhive.datax.host.RecordMaker;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RecordMakerTest {
  @Test
  void timestampKeepsMicrosecondsAsNanosAndAsText() {
    LocalDateTime time = LocalDateTime.parse("2027-01-01T09:30:00.123456");
    RecordMaker maker =
        new RecordMaker(new BufferedRecordExchanger(new AtomicLong())::createRecord);

    Record record =
        maker.of(
            new SourceRow() {
              @Override
              public int width() {
                return 1;
              }

              @Override
              public int byteSize() {
                return Long.BYTES;
              }

              @Override
              public boolean isNull(int field) {
                return false;
              }

              @Override
              public void put(int field, ValueSink sink) {
                sink.putWallClock(time.toEpochSecond(ZoneOffset.UTC), time.getNano());
              }
            });

    DateColumn column = (DateColumn) record.getColumn(0);
    assertThat(column.getRawData()).isEqualTo(Timestamp.valueOf(time).getTime());
    assertThat(column.getNanos()).isEqualTo(123_456_000);
    assertThat(column.asString()).isEqualTo("2027-01-01 09:30:00.123456");
  }
}
