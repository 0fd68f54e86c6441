package io.dataxhive.sandbox.runner;

import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The job half of a reader that makes one slice of each file under its key "path". */
public abstract class FileSlices extends Reader.Job {
  @Override
  public void init() {}

  @Override
  public List<Configuration> split(int channels) {
    Object paths = getPluginJobConf().get("path");
    List<Configuration> slices = new ArrayList<>();
    for (Object path : paths instanceof List ? (List<?>) paths : Collections.singletonList(paths)) {
      for (File file : files(new File(path.toString()))) {
        Map<String, Object> slice = new HashMap<>();
        ((Map<?, ?>) getPluginJobConf().get(""))
            .forEach((key, value) -> slice.put(key.toString(), value));
        slice.put("path", file.getPath());
        slices.add(Configuration.from(slice));
      }
    }
    return slices;
  }

  private static List<File> files(File path) {
    String glob = path.getName().replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
    File[] files =
        path.isDirectory()
            ? path.listFiles(File::isFile)
            : path.getAbsoluteFile()
                .getParentFile()
                .listFiles((folder, name) -> name.matches("\\Q" + glob + "\\E"));
    if (files == null || files.length == 0) {
      throw new IllegalArgumentException("No file matches " + path);
    }
    Arrays.sort(files);
    return Arrays.asList(files);
  }

  @Override
  public void destroy() {}
}
