package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.BlockQueue;
import java.io.IOException;
import java.lang.reflect.Field;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.StructTreeWriter;
import org.apache.orc.impl.writer.TreeWriter;
import org.apache.orc.impl.writer.TreeWriterBase;
import org.apache.orc.impl.writer.WriterContext;

/**
 * Gives an ORC writer columns that work a batch at a time, for the commonest types. ORC's own work
 * a value at a time, at twice the cost; they keep the other types, and the unusual settings.
 */
public final class BatchColumns {
  private BatchColumns() {}

  /**
   * ORC has no setting for this, so it goes through the fields of a writer that has no rows yet.
   */
  public static void install(WriterImpl writer, OrcFile.WriterOptions options, BlockQueue queue)
      throws IOException {
    TreeWriter root = (TreeWriter) read(WriterImpl.class, "treeWriter", writer);
    WriterContext context = (WriterContext) read(TreeWriterBase.class, "context", root);
    if (context.buildIndex()
        && context.getVersion() == OrcFile.Version.V_0_12
        && context.getEncodingStrategy() == OrcFile.EncodingStrategy.SPEED) {
      replaceFields(
          root, writer.getSchema(), new Streams(context, options.getCompressionStrategy(), queue));
    }
  }

  private static void replaceFields(TreeWriter struct, TypeDescription schema, Streams file)
      throws IOException {
    TreeWriter[] fields = (TreeWriter[]) read(StructTreeWriter.class, "childrenWriters", struct);
    for (int i = 0; i < fields.length; i++) {
      TypeDescription type = schema.getChildren().get(i);
      if (type.getCategory() == TypeDescription.Category.STRUCT) {
        replaceFields(fields[i], type, file);
      } else if (!file.context.getBloomFilterColumns()[type.getId()]) {
        fields[i] = replacement(fields[i], type, file);
      }
    }
  }

  private static TreeWriter replacement(TreeWriter own, TypeDescription type, Streams file)
      throws IOException {
    switch (type.getCategory()) {
      case SHORT:
      case INT:
      case LONG:
      case DATE:
        return new IntegerColumn(type, file);
      case DECIMAL:
        return new DecimalColumn(type, file);
      case TIMESTAMP:
        return new TimestampColumn(type, file);
      case STRING:
      case VARCHAR:
        return new StringColumn(type, file);
      default:
        return own;
    }
  }

  private static Object read(Class<?> owner, String name, Object instance) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(instance);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This is not the ORC version of the build", e);
    }
  }
}
