package io.dataxhive.tests;

import io.dataxhive.formats.schema.TextSerde;
import io.dataxhive.sandbox.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** One of Hive's own SerDes, from the jars of Hive 3 or 4, with no server around it. */
final class SerdeJudge {
  private static final Map<Integer, ClassLoader> LOADERS = new HashMap<>();

  private final ClassLoader loader;
  private final Object serde;

  /** {@code columns} are "name type" pairs. */
  SerdeJudge(int hive, Map<String, String> settings, List<String> columns) throws Exception {
    loader = LOADERS.computeIfAbsent(hive, SerdeJudge::loader);
    serde = loader.loadClass(TextSerde.of(settings).className()).getConstructor().newInstance();
    Properties properties = new Properties();
    properties.putAll(settings);
    properties.put("columns", String.join(",", part(columns, 0)));
    properties.put("columns.types", String.join(":", part(columns, 1)));
    call(serde, "initialize", null, properties, null);
  }

  private static List<String> part(List<String> columns, int part) {
    return columns.stream().map(column -> column.split(" ", 2)[part]).toList();
  }

  /** Holds the SerDes that are not in hive-exec. */
  static List<Path> extraJars(int hive) {
    return (hive == 3 ? Stream.of("hcatalog-3", "contrib-3") : Stream.of("hcatalog-4"))
        .map(name -> Project.ROOT.resolve("sandbox/tests/target/serdes/" + name + ".jar"))
        .toList();
  }

  /** A later Hive 4 reads malformed lines by other rules. */
  static boolean isHive40() throws IOException {
    return Project.classPath("hive4").contains("hive-exec-4.0.");
  }

  private static ClassLoader loader(int hive) {
    try {
      List<URL> urls = new ArrayList<>();
      for (String entry : Project.classPath("hive" + hive).split(File.pathSeparator)) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      for (Path jar : extraJars(hive)) {
        urls.add(jar.toUri().toURL());
      }
      URLClassLoader loader =
          new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      loader.setDefaultAssertionStatus(false);
      return loader;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The row as nested lists of {@link #canonical} text. A map lists keys and values in turn. */
  Object read(byte[] line) throws ReflectiveOperationException {
    Object text =
        loader
            .loadClass("org.apache.hadoop.io.Text")
            .getConstructor(byte[].class)
            .newInstance(line);
    return value(call(serde, "deserialize", text), call(serde, "getObjectInspector"));
  }

  private Object value(Object data, Object inspector) throws ReflectiveOperationException {
    if (data == null) {
      return null;
    }
    List<Object> parts = new ArrayList<>();
    switch (call(inspector, "getCategory").toString()) {
      case "STRUCT" -> {
        for (Object field : (List<?>) call(inspector, "getAllStructFieldRefs")) {
          Object part = call(inspector, "getStructFieldData", data, field);
          parts.add(value(part, call(field, "getFieldObjectInspector")));
        }
      }
      case "LIST" -> {
        for (Object element : (List<?>) call(inspector, "getList", data)) {
          parts.add(value(element, call(inspector, "getListElementObjectInspector")));
        }
      }
      case "MAP" -> {
        for (var entry : ((Map<?, ?>) call(inspector, "getMap", data)).entrySet()) {
          parts.add(value(entry.getKey(), call(inspector, "getMapKeyObjectInspector")));
          parts.add(value(entry.getValue(), call(inspector, "getMapValueObjectInspector")));
        }
      }
      default -> {
        Object primitive = call(inspector, "getPrimitiveJavaObject", data);
        return switch (primitive) {
          case null -> null;
          case byte[] bytes -> HexFormat.of().formatHex(bytes);
          default -> canonical(call(inspector, "getTypeName").toString(), primitive.toString());
        };
      }
    }
    return parts;
  }

  /** One spelling for each value. */
  static String canonical(String type, String text) {
    return switch (type.replaceFirst("\\(.*", "")) {
      case "float" -> Float.valueOf(text).toString();
      case "double" -> Double.valueOf(text).toString();
      case "decimal" -> new BigDecimal(text).stripTrailingZeros().toPlainString();
      case "char" -> text.replaceFirst(" +\\z", "");
      default -> text;
    };
  }

  private Object call(Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    Method method =
        Stream.of(target.getClass().getMethods())
            .filter(
                one -> one.getName().equals(name) && one.getParameterCount() == arguments.length)
            .findFirst()
            .orElseThrow();
    method.setAccessible(true);
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return method.invoke(target, arguments);
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }
}
