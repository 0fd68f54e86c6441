package io.dataxhive.api.options;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How often a streaming task commits: after so many rows or seconds, whichever comes first. */
public final class CommitPace {
  public static final List<String> KEYS =
      Collections.unmodifiableList(Arrays.asList("commitRows", "commitSeconds"));

  public final long rows;
  public final long millis;

  private CommitPace(long rows, long millis) {
    this.rows = rows;
    this.millis = millis;
  }

  public static CommitPace of(Options options) {
    return new CommitPace(
        options.positive("commitRows", 1_000_000),
        TimeUnit.SECONDS.toMillis(options.positive("commitSeconds", 30)));
  }
}
