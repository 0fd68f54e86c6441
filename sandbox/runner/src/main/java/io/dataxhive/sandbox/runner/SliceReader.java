package io.dataxhive.sandbox.runner;

import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The task half of the sandbox's readers. */
public abstract class SliceReader extends Reader.Task {
  abstract void read(RecordSender sender) throws IOException, InterruptedException;

  @Override
  public void init() {}

  @Override
  public void startRead(RecordSender sender) {
    try {
      read(sender);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The objects in the list "column"; none for ["*"]. */
  List<Map<?, ?>> columns() {
    List<Map<?, ?>> columns = new ArrayList<>();
    Object given = getPluginJobConf().get("column");
    for (Object column : given == null ? Collections.emptyList() : (List<?>) given) {
      if (column instanceof Map) {
        columns.add((Map<?, ?>) column);
      }
    }
    return columns;
  }

  @Override
  public void destroy() {}
}
