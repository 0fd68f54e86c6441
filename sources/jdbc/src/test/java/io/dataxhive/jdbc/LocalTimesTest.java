package io.dataxhive.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class LocalTimesTest {

  /** Seeded: any zone, near any of its clock changes. */
  @Test
  void lowerBoundPrecedesEveryLaterLocalTime() {
    Random random = new Random(1);
    List<String> zones = new ArrayList<>(new TreeSet<>(ZoneId.getAvailableZoneIds()));
    int checkedCount = 0;
    while (checkedCount < 500) {
      ZoneRules rules = ZoneId.of(zones.get(random.nextInt(zones.size()))).getRules();
      Instant start = Instant.ofEpochSecond(1_600_000_000L + random.nextInt(300_000_000));
      if (rules.nextTransition(start) != null) {
        long newest = rules.nextTransition(start).toEpochSecond() + random.nextInt(14_400) - 7200;
        int lookback = random.nextInt(3600);
        long bound = LocalTimes.subtractLookback(toLocal(rules, newest), lookback);
        for (long change = newest - lookback; change < newest + 10_800; change += 60) {
          assertThat(toLocal(rules, change)).isGreaterThanOrEqualTo(bound);
        }
        checkedCount++;
      }
    }
  }

  private static long toLocal(ZoneRules rules, long epochSecond) {
    return epochSecond + rules.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
  }

  @Test
  void subtractsOnlyLookbackOnOrdinaryDay() {
    long watermark = LocalTimes.parse("2026-06-01").getAsLong();
    assertThat(LocalTimes.format(LocalTimes.subtractLookback(watermark, 600)))
        .isEqualTo("2026-05-31 23:50:00");
  }
}
