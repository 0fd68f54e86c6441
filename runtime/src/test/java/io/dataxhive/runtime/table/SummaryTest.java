package io.dataxhive.runtime.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.schema.PartitionName;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SummaryTest {
  private static final String COUNTS = "rows=0 badRows=3 partitions=0 files=0 bytes=0 writeId=none";

  private final Summary summary = new Summary();

  private static List<PartitionName> days(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(day -> new PartitionName(List.of("dt"), List.of("" + day)))
        .toList();
  }

  @Test
  void replacedPartitionsFollowTheCountsInOrderAndUpToALimit() {
    summary.addReplaced(List.of());
    assertThat(summary.describe(3)).isEqualTo(COUNTS);
    assertThat(summary.hasCommitted()).isFalse();
    summary.addReplaced(days(12, 13));
    assertThat(summary.describe(3)).isEqualTo(COUNTS + " (replaced the partition dt=12)");
    summary.addReplaced(days(10, 35));
    assertThat(summary.describe(3))
        .startsWith(COUNTS + " (replaced the partitions dt=10, dt=11, dt=12, dt=13,")
        .endsWith("dt=29 and 5 more)");
  }

  @Test
  void aWholeTableHasNoName() {
    summary.addReplaced(List.of(PartitionName.NONE));
    assertThat(summary.describe(3)).isEqualTo(COUNTS + " (replaced all earlier rows)");
    assertThat(summary.hasCommitted()).isTrue();
  }
}
