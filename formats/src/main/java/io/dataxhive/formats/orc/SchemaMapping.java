package io.dataxhive.formats.orc;

import java.util.ArrayList;
import java.util.List;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.orc.impl.SchemaEvolution;

/** How the ORC library maps the fields of a file to those of a reader's schema. */
final class SchemaMapping {
  private final TypeDescription fileSchema;
  private final SchemaEvolution evolution;

  SchemaMapping(Reader file, Reader.Options options) {
    fileSchema = file.getSchema();
    evolution = new SchemaEvolution(fileSchema, options.getSchema(), options);
  }

  /** {@code readerType} is a node of the reader's schema. */
  boolean isStored(TypeDescription readerType) {
    return evolution.getFileType(readerType) != null;
  }

  /** Copies {@code readerType}, with the file's type for each primitive that the file has. */
  TypeDescription toStoredType(TypeDescription readerType) {
    if (!isStored(readerType)) {
      return readerType.clone();
    }
    List<TypeDescription> children = readerType.getChildren();
    switch (readerType.getCategory()) {
      case STRUCT:
        TypeDescription struct = TypeDescription.createStruct();
        for (int index = 0; index < children.size(); index++) {
          struct.addField(readerType.getFieldNames().get(index), toStoredType(children.get(index)));
        }
        return struct;
      case LIST:
        return TypeDescription.createList(toStoredType(children.get(0)));
      case MAP:
        return TypeDescription.createMap(
            toStoredType(children.get(0)), toStoredType(children.get(1)));
      default:
        return evolution.getFileType(readerType).clone();
    }
  }

  List<String> listUnreadFields() {
    List<String> paths = new ArrayList<>();
    collectUnreadFields(fileSchema, "", paths);
    return paths;
  }

  private void collectUnreadFields(TypeDescription type, String prefix, List<String> paths) {
    for (int index = 0;
        !type.getCategory().isPrimitive() && index < type.getChildren().size();
        index++) {
      TypeDescription child = type.getChildren().get(index);
      String path =
          prefix
              + (type.getCategory() == Category.STRUCT ? type.getFieldNames().get(index) : index);
      if (evolution.getFileIncluded()[child.getId()]) {
        collectUnreadFields(child, path + ".", paths);
      } else {
        paths.add(path);
      }
    }
  }
}
