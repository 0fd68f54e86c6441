package io.dataxhive.sandbox;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The figure that the benchmarks report of their rounds. */
public final class Median {
  private Median() {}

  public static double of(List<Double> figures) {
    return of(figures, figure -> figure);
  }

  public static <T> double of(List<T> rounds, ToDoubleFunction<T> figure) {
    double[] sorted = rounds.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
