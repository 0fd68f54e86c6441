package io.dataxhive.api.options;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang.StringUtils;

/** Points from a mistyped name to the right one. */
public final class Spelling {
  private static final int MOST_LISTED = 30;

  private Spelling() {}

  /** A sentence that names the nearest choice, or lists the choices if none is near. */
  public static String suggest(String typed, Collection<String> choices) {
    Optional<String> nearest =
        choices.stream().min(Comparator.comparingInt(choice -> distance(typed, choice)));
    if (!nearest.isPresent()) {
      return "There is none to choose from.";
    }
    if (distance(typed, nearest.get()) <= Math.max(2, typed.length() / 2)) {
      return "Did you mean \"" + nearest.get() + "\"?";
    }
    return choices.stream()
        .limit(MOST_LISTED)
        .collect(
            Collectors.joining(
                ", ", "Choose from: ", choices.size() > MOST_LISTED ? ", ..." : "."));
  }

  private static int distance(String a, String b) {
    return StringUtils.getLevenshteinDistance(
        a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
  }
}
