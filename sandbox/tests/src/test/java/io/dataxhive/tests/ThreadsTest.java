package io.dataxhive.tests;

import static io.dataxhive.tests.Job.numbered;
import static io.dataxhive.tests.Job.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cores decide which thread takes a job's rows, and nothing else. */
class ThreadsTest extends EndToEnd {
  @ParameterizedTest
  @CsvSource({"2, 1, reader", "3, 1, writer", "5, 2, reader", "6, 2, writer"})
  void aBadRowFailsTheJobOnEitherThread(int cores, int slices, String thread) throws IOException {
    String table = Kind.FULL_ACID.create("(id int)");
    // Rows that are queued before the writer starts are always its own.
    Job job =
        hivewriter(table, "append")
            .cores(cores)
            .channels(8)
            .slice(numbered(0, 5000), row("x"), numbered(5000, 10_000));
    for (int slice = 1; slice < slices; slice++) {
      job.slice();
    }
    assertThat(job.failsWith("Bad row: column \"id\"", "errorLimit"))
        .containsPattern(thread + "] ERROR \\w*Collector");
    assertThat(rows(table)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 6, 9})
  void slicesOfAnyLengthAndRhythmLandOnce(int cores) throws IOException {
    String table = Kind.FULL_ACID.create("(id int)");
    Job job = hivewriter(table, "append").cores(cores).channels(3);
    Random random = new Random(cores);
    int rows = 0;
    for (int slice = 0; slice < 40; slice++) {
      List<String> script = new ArrayList<>();
      for (int bursts = random.nextInt(5); bursts > 0; bursts--) {
        int length = (1 << random.nextInt(1, 12)) + random.nextInt(-1, 2);
        script.add(numbered(rows, rows + length));
        rows += length;
        if (random.nextBoolean()) {
          script.add("!touch " + folder.resolve("flushed"));
        }
      }
      job.slice(script.toArray(String[]::new));
    }
    job.succeeds();
    assertThat(sql("SELECT count(id), count(DISTINCT id), max(id) + 1 FROM %s", table))
        .containsExactly(rows + "|" + rows + "|" + rows);
  }
}
