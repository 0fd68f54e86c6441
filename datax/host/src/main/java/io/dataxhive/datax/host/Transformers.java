package io.dataxhive.datax.host;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The transformers that a job file puts between the reader and the writer. */
public final class Transformers {
  /** Those of DataX's own that only change a value or filter out the record. */
  private static final List<String> KEEP_WIDTH =
      Arrays.asList(
          "dx_substr",
          "dx_pad",
          "dx_replace",
          "dx_filter",
          "dx_digest",
          "dx_regex_replace",
          "dx_lower_case",
          "dx_upper_case");

  private final List<String> names;

  Transformers(Map<?, ?> pair) {
    names =
        JobFile.objects(pair.get("transformer"))
            .map(transformer -> String.valueOf(transformer.get("name")))
            .distinct()
            .collect(Collectors.toList());
  }

  public boolean isEmpty() {
    return names.isEmpty();
  }

  /** Whether each record leaves them with as many values as the reader gave it. */
  public boolean keepWidth() {
    return KEEP_WIDTH.containsAll(names);
  }

  /** To follow "the", as in "the transformer dx_pad or dx_groovy". */
  public String describe() {
    return "transformer " + String.join(" or ", names);
  }
}
