package io.dataxhive.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProgressLogTest {
  private final ProgressLog progress = new ProgressLog(() -> 2);

  @AfterEach
  void stopTimer() {
    progress.close();
  }

  @Test
  void rowsAddUpOverTasksAndTheRateIsThatOfTheLastInterval() {
    LongSupplier first = () -> 60_000;
    progress.addTask(first);
    assertThat(progress.formatProgress(Duration.ofSeconds(30)))
        .isEqualTo("60,000 rows written, 2 bad rows, 2,000 rows per second");
    progress.finishTask(first);
    progress.addTask(() -> 300);
    assertThat(progress.formatProgress(Duration.ofSeconds(30)))
        .isEqualTo("60,300 rows written, 2 bad rows, 10 rows per second");
  }

  @Test
  void reportsComeAlsoWhileNoRowsDo() throws InterruptedException {
    BlockingQueue<String> log = new LinkedBlockingQueue<>();
    progress.start(Duration.ofMillis(5), log::add);
    for (int i = 0; i < 2; i++) {
      assertThat(log.poll(30, TimeUnit.SECONDS)).startsWith("0 rows written");
    }
  }
}
