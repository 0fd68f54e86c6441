package io.dataxhive.runtime;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.util.Cleanup;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** The option "badRowsFile": every bad row with its cause, as one JSON object on each line. */
public final class BadRowsFile implements AutoCloseable {
  static final String OPTION = "badRowsFile";

  private static final String OPENED_PROPERTY_PREFIX = "io.dataxhive.badRowsFile.opened:";
  private static final JsonFactory JSON = new JsonFactory();

  /** Null if the job keeps no such file. */
  private final String path;

  private Writer out;

  BadRowsFile(Options writer) {
    writer.requireNoVariables(OPTION);
    path = writer.text(OPTION, null);
  }

  /** For a host that runs a job again in one JVM: makes the next run truncate its files. */
  public static void resetOpenedFiles() {
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.startsWith(OPENED_PROPERTY_PREFIX))
        .forEach(System::clearProperty);
  }

  /**
   * Truncates the file, so that it never contains an earlier run's rows, unless an earlier pair in
   * job.content has opened it.
   */
  synchronized void open() {
    if (path == null) {
      return;
    }
    try {
      Path file = Paths.get(path).toAbsolutePath();
      if (!Files.isDirectory(file.getParent())) {
        Files.createDirectories(file.getParent());
      }
      // Each plugin has its own class loader, so only a system property is shared by both writers.
      boolean alreadyOpened =
          System.setProperty(OPENED_PROPERTY_PREFIX + file.normalize(), "true") != null;
      out = Files.newBufferedWriter(file, CREATE, alreadyOpened ? APPEND : TRUNCATE_EXISTING);
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  private LoadException createFailure(IOException cause) {
    return LoadException.badJob(
        "The file %s of \"%s\" cannot be written (%s). Name a file on this machine that the job's"
            + " user may write.",
        path, OPTION, cause);
  }

  synchronized void add(String target, InputRow row, String reason) {
    if (out == null) {
      return;
    }
    StringWriter line = new StringWriter();
    try {
      try (JsonGenerator json = JSON.createGenerator(line)) {
        json.writeStartObject();
        json.writeStringField("target", target);
        json.writeStringField("cause", reason);
        json.writeArrayFieldStart("values");
        for (String value : row.formatValues()) {
          json.writeString(value);
        }
      }
      // A bad value may be half of a surrogate pair, which only an escape can carry.
      for (int c : line.toString().codePoints().toArray()) {
        out.write(
            Character.getType(c) == Character.SURROGATE
                ? String.format("\\u%04x", c)
                : new String(Character.toChars(c)));
      }
      out.write('\n');
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  /** A row may be dropped only once it is in the file. */
  synchronized void flush() {
    try {
      if (out != null) {
        out.flush();
      }
    } catch (IOException e) {
      throw createFailure(e);
    }
  }

  @Override
  public synchronized void close() {
    if (out != null) {
      Cleanup.attempt("close " + path, out::close);
      out = null;
    }
  }
}
