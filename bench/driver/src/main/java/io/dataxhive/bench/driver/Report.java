package io.dataxhive.bench.driver;

import io.dataxhive.sandbox.Median;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Prints the medians of one input as a Markdown table. */
final class Report {
  private static final double FAR_BEHIND = 1.25;
  private final Map<Contender, List<Timing>> timings = new TreeMap<>();
  private final Map<Contender, String> failures = new TreeMap<>();

  void add(Contender contender, Timing timing) {
    timings.computeIfAbsent(contender, key -> new ArrayList<>()).add(timing);
  }

  void fail(Contender contender, String cause) {
    failures.put(contender, cause);
    timings.remove(contender);
  }

  /** A peer that is far behind another in its format decides nothing, and is not run again. */
  boolean needsRunOf(Contender contender) {
    return !failures.containsKey(contender)
        && !(contender.isPeer()
            && timings.containsKey(contender)
            && wall(contender) > FAR_BEHIND * fastestPeer(contender).orElseThrow());
  }

  private Optional<Double> fastestPeer(Contender contender) {
    return timings.keySet().stream()
        .filter(peer -> peer.isPeer() && peer.format.equals(contender.format))
        .map(this::wall)
        .min(Double::compare);
  }

  boolean oursHaveFailed() {
    return failures.keySet().stream().anyMatch(contender -> !contender.isPeer());
  }

  private double wall(Contender contender) {
    return Median.of(timings.get(contender), Timing::wallSeconds);
  }

  Map<Contender, Double> wallSeconds() {
    Map<Contender, Double> seconds = new TreeMap<>();
    timings.keySet().forEach(contender -> seconds.put(contender, wall(contender)));
    return seconds;
  }

  void print(String title) {
    System.out.println(
        "\n### "
            + title
            + "\n\n"
            + "| Writer | Runs | Wall s | CPU s | Peak MB | Output MB | Hive reads s | Times the"
            + " fastest peer | Of the ceiling |\n"
            + "|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    timings.forEach(
        (contender, runs) -> {
          boolean ours = !contender.isPeer() && !contender.discards();
          String lead =
              fastestPeer(contender)
                  .filter(peer -> ours)
                  .map(peer -> String.format(Locale.ROOT, "%.1f", peer / wall(contender)))
                  .orElse("");
          String share =
              ours && timings.containsKey(Contender.CEILING)
                  ? Math.round(100 * wall(Contender.CEILING) / wall(contender)) + "%"
                  : "";
          System.out.printf(
              Locale.ROOT,
              "| %s | %d | %.1f | %.1f | %.0f | %.0f | %.1f | %s | %s |%n",
              contender,
              runs.size(),
              wall(contender),
              Median.of(runs, Timing::cpuSeconds),
              Median.of(runs, Timing::peakMegabytes),
              Median.of(runs, Timing::outputMegabytes),
              Median.of(runs, Timing::readSeconds),
              lead,
              share);
        });
    failures.forEach(
        (contender, cause) -> System.out.println("\n" + contender + " failed: " + cause));
  }
}
