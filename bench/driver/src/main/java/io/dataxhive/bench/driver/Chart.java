package io.dataxhive.bench.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Draws each comparison's wall times as bars in an SVG file: ours, the peers and the ceiling. */
final class Chart {
  private static final int PANEL_WIDTH = 420;
  private static final int NAME_WIDTH = 135;
  private static final int BAR_WIDTH = 220;
  private static final int LINE = 16;
  private static final int COLUMNS = 2;

  private final Map<String, Map<Contender, Double>> panels = new LinkedHashMap<>();

  void add(String title, Map<Contender, Double> seconds) {
    panels.put(title, seconds);
  }

  void save(Path file) throws IOException {
    StringBuilder shapes = new StringBuilder();
    int[] heights = new int[COLUMNS];
    panels.forEach(
        (title, seconds) -> {
          int column = heights[0] <= heights[1] ? 0 : 1;
          draw(title, seconds, column * PANEL_WIDTH + LINE, heights[column] + LINE, shapes);
          heights[column] += (seconds.size() + 2) * LINE;
        });
    Files.writeString(
        file,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="11">
        <title>Seconds for a whole job; shorter is better</title>
        <rect width="100%%" height="100%%" fill="white"/>
        %s</svg>
        """
            .formatted(
                COLUMNS * PANEL_WIDTH + LINE, Math.max(heights[0], heights[1]) + LINE, shapes));
  }

  private static void draw(
      String title, Map<Contender, Double> seconds, int left, int top, StringBuilder shapes) {
    double longest = seconds.values().stream().max(Double::compare).orElse(1.0);
    shapes.append(
        "<text x=\"%d\" y=\"%d\" font-weight=\"bold\">%s</text>\n".formatted(left, top + 4, title));
    int y = top;
    for (Map.Entry<Contender, Double> bar : seconds.entrySet()) {
      y += LINE;
      Contender contender = bar.getKey();
      long width = Math.round(BAR_WIDTH * bar.getValue() / longest);
      String colour = contender.discards() ? "#333" : contender.isPeer() ? "#bbb" : "#1a73c8";
      shapes.append(
          String.format(
              Locale.ROOT,
              "<text x=\"%d\" y=\"%d\">%s</text><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"12\""
                  + " fill=\"%s\"/><text x=\"%d\" y=\"%d\">%.1f s</text>\n",
              left,
              y + 4,
              contender,
              left + NAME_WIDTH,
              y - 6,
              width,
              colour,
              left + NAME_WIDTH + width + 4,
              y + 4,
              bar.getValue()));
    }
  }
}
