package io.dataxhive.formats.convert;

import io.dataxhive.api.TableName;
import io.dataxhive.api.options.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Matches the fields that an engine sends to the columns of a table or the fields of a struct, by
 * name, in any order and letter case. A struct's field that is not sent is NULL, as it is in JSON.
 */
public final class NameMatch {
  /** The position of a field that the engine does not send. */
  public static final int NOT_SENT = -1;

  private final List<String> sent;
  private final List<String> wanted;

  public NameMatch(List<String> sent, List<String> wanted) {
    this.sent = normalize(sent);
    this.wanted = normalize(wanted);
  }

  /** The spelling in which names are compared. */
  public static List<String> normalize(List<String> names) {
    return names.stream().map(TableName::normalize).collect(Collectors.toList());
  }

  /** For each of Hive's fields, its position among those that are sent, or {@link #NOT_SENT}. */
  public int[] positions() {
    return wanted.stream().mapToInt(sent::indexOf).toArray();
  }

  /** The sent fields whose values would be lost, each with the rest of a sentence that says why. */
  public Map<String, String> problems() {
    Map<String, String> problems = new LinkedHashMap<>();
    for (String name : sent) {
      if (!wanted.contains(name)) {
        problems.put(name, "is not in the table. " + Spelling.suggest(name, wanted));
      } else if (sent.indexOf(name) != sent.lastIndexOf(name)) {
        problems.put(name, "is in the rows twice");
      }
    }
    return problems;
  }
}
