package io.dataxhive.formats.convert;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;

/** Lifts Jackson's limits on valid JSON but for its depth, and names that one when it is passed. */
public final class JsonLimits {
  private static final int MOST_LEVELS = 1000;

  public static final StreamReadConstraints CONSTRAINTS =
      StreamReadConstraints.builder()
          .maxNestingDepth(MOST_LEVELS)
          .maxStringLength(Integer.MAX_VALUE)
          .maxNameLength(Integer.MAX_VALUE)
          .maxNumberLength(Integer.MAX_VALUE)
          .build();

  private JsonLimits() {}

  /** Says why a parser with these constraints refused a value. */
  public static BadValueException explain(JsonProcessingException refusal) {
    return new BadValueException(
        refusal instanceof StreamConstraintsException
            ? "the JSON is nested more deeply than the limit of "
                + MOST_LEVELS
                + " levels; load it into a string column"
            : "the value is not JSON: " + refusal.getOriginalMessage());
  }
}
