package io.dataxhive.formats.text;

import io.dataxhive.api.LoadException;
import java.io.Serializable;
import java.util.Map;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** What both JsonSerDe classes read by. Hive 4 has written them anew, with other rules. */
final class JsonDialect implements Serializable {
  private static final long serialVersionUID = 1L;

  final boolean hive4;

  /** Otherwise the bytes of a binary value are those of its text. */
  final boolean base64;

  JsonDialect(Map<String, String> properties, boolean hive4) {
    this.hive4 = hive4;
    base64 = hive4 && !"rawstring".equalsIgnoreCase(properties.get("json.binary.format"));
  }

  /** The position that a field such as "_col2" stands for, or -1. */
  static int positionIn(String name) {
    return name.startsWith("_col") && name.matches("_col\\d{1,9}")
        ? Integer.parseInt(name.substring("_col".length()))
        : -1;
  }

  /** Refuses a type that JsonSerDe does not read back. It does not look into the type's parts. */
  static void requireSupported(TypeDescription type) {
    Category category = type.getCategory();
    if (category == Category.UNION
        || category == Category.TIMESTAMP_INSTANT
        || category == Category.MAP && !type.getChildren().get(0).getCategory().isPrimitive()) {
      throw LoadException.badJob(
          "Hive's JsonSerDe does not keep values of the type %s. Change that column's type.", type);
    }
  }
}
