package io.dataxhive.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A temporary folder, reached as a job reaches a warehouse. */
public final class TestFolder implements BeforeEachCallback, AfterEachCallback {
  private final Cluster cluster = new Cluster(new ClusterOptions(new Options(Map.of())));
  private final Storage storage = new Storage(cluster);
  private Path root;

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    root = new Path("file:" + Files.createTempDirectory("datax-hive-test"));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    storage.delete(root);
    cluster.close();
  }

  public Cluster cluster() {
    return cluster;
  }

  public Storage storage() {
    return storage;
  }

  public Path path(String relative) {
    return new Path(root, relative);
  }

  public Path write(String relative, String content) {
    storage.writeFile(path(relative), content.getBytes(UTF_8));
    return path(relative);
  }

  /** The names of all files below a directory, hidden ones too, in order. */
  public List<String> files(String relative) {
    List<String> names = new ArrayList<>();
    for (FileStatus entry : storage.list(path(relative))) {
      String name = entry.getPath().getName();
      if (entry.isDirectory()) {
        files(relative + "/" + name).forEach(below -> names.add(name + "/" + below));
      } else {
        names.add(name);
      }
    }
    Collections.sort(names);
    return names;
  }
}
