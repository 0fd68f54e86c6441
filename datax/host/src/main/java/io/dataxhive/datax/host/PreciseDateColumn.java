package io.dataxhive.datax.host;

import com.alibaba.datax.common.element.DateColumn;
import io.dataxhive.api.source.PrintedValue;

/** A timestamp with more than three fraction digits, which keeps them when converted to text. */
final class PreciseDateColumn extends DateColumn {
  private final long localSeconds;

  PreciseDateColumn(long epochMillis, long localSeconds) {
    super(epochMillis);
    this.localSeconds = localSeconds;
  }

  /** DataX's datetimeFormat would truncate the fraction. */
  @Override
  public String asString() {
    return PrintedValue.ofWallClock(localSeconds, (int) getNanos());
  }
}
