package io.dataxhive.api.options;

import io.dataxhive.api.LoadException;

/** Matches an option's value to one of a few words, in any letter case. */
public final class Choice {
  private Choice() {}

  /** Returns the allowed spelling. {@code text} is null if the key is missing. */
  public static String of(String key, String text, String... allowed) {
    for (String choice : allowed) {
      if (choice.equalsIgnoreCase(text)) {
        return choice;
      }
    }
    throw LoadException.badJob(
        "The key \"%s\" is %s. Set it to one of: %s.",
        key, text == null ? "missing" : "\"" + text + "\"", String.join(", ", allowed));
  }
}
