package io.dataxhive.datax;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.datax.common.exception.DataXException;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.LoadException.Kind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each failure ends by saying whether the table changed. */
class OutcomeTest {
  private static final String UNKNOWN =
      "It is not known whether the job's last commit changed ods.orders, so look there before you"
          + " load the rows again.";

  private final TestJob job = new TestJob();

  private static Runnable failure(Kind kind) {
    return () -> {
      throw new LoadException(kind, "The disk broke", null);
    };
  }

  private void assertFailureEndsWith(String text) {
    assertThatThrownBy(() -> job.run("1,a,x"))
        .isInstanceOf(DataXException.class)
        .hasMessageEndingWith(text);
  }

  @Test
  void aJobThatCannotBePlannedChangesNothing() {
    job.writer.put("tabel", "x");
    assertFailureEndsWith("Did you mean \"table\"? Nothing was changed.");
    assertThatThrownBy(job::dryRun).hasMessageEndingWith("Nothing was changed.");
  }

  @Test
  void aFailureInAnyPhaseOfAnAllOrNothingJobChangesNothing() {
    job.onCommit = failure(Kind.CONFLICT);
    assertFailureEndsWith("The disk broke. Nothing was changed in ods.orders.");
    job.onRow = () -> Integer.parseInt("bug");
    assertFailureEndsWith("\"bug\". Nothing was changed in ods.orders.");
    job.onBegin = failure(Kind.CLUSTER);
    assertFailureEndsWith("The disk broke. Nothing was changed in ods.orders.");
  }

  @Test
  void aCommitThatWasLostOrThatBrokeUnexpectedlyIsUnknown() {
    job.onCommit = failure(Kind.UNKNOWN_OUTCOME);
    assertFailureEndsWith(UNKNOWN);
    job.onCommit = () -> Integer.parseInt("bug");
    assertFailureEndsWith(UNKNOWN);
  }

  @Test
  void aCommitBeforeTheFailureCountsEvenWithoutRows() {
    job.onCommit =
        () -> {
          job.summary.add(List.of(), List.of());
          failure(Kind.CLUSTER).run();
        };
    assertFailureEndsWith(
        "committed to ods.orders before the failure, and they stay there: rows=0 badRows=0"
            + " partitions=0 files=0 bytes=0 writeId=none");
  }

  @Test
  void aTaskOfAStreamingJobDoesNotSpeakForTheOthers() {
    job.writer.put("commit", "Streaming");
    job.onRow = failure(Kind.CLUSTER);
    assertThatThrownBy(() -> job.run("1,a,x"))
        .hasMessageContaining("stay in ods.orders (0 so far)")
        .hasMessageNotContaining("Nothing was changed");
    job.onRow = failure(Kind.UNKNOWN_OUTCOME);
    assertFailureEndsWith(UNKNOWN);
  }

  @Test
  void preSqlCountsOnlyOnceItMayHaveRun() {
    job.onRow = failure(Kind.CLUSTER);
    job.writer.put("preSql", List.of("TRUNCATE TABLE orders"));
    assertFailureEndsWith("Nothing was changed in ods.orders.");
    job.writer.put("jdbcUrl", "given");
    assertFailureEndsWith("any statement of \"preSql\" that ran has not been undone.");
    job.reader("mysqlreader", Map.of("column", List.of("name", "id", "dt")));
    assertFailureEndsWith("Nothing was changed in ods.orders.");
  }
}
