package io.dataxhive.sandbox.runner;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import java.text.SimpleDateFormat;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Stands in for DataX's streamreader, for columns with a fixed value. */
public final class StreamReader extends Reader {
  /** One slice for each channel. */
  public static final class Job extends Reader.Job {
    @Override
    public void init() {}

    @Override
    public List<Configuration> split(int channels) {
      return Collections.nCopies(channels, getPluginJobConf());
    }

    @Override
    public void destroy() {}
  }

  /** Sends the same record again and again. */
  public static final class Task extends SliceReader {
    @Override
    void read(RecordSender sender) {
      Record record = sender.createRecord();
      for (Map<?, ?> column : columns()) {
        if (!column.containsKey("value")) {
          throw new UnsupportedOperationException(
              "The sandbox's streamreader takes only fixed values. Set DATAX_HOME to use a real"
                  + " DataX.");
        }
        record.addColumn(
            Columns.parse(
                Objects.toString(column.get("type"), "string"),
                column.get("value").toString(),
                new SimpleDateFormat(
                    Objects.toString(column.get("dateFormat"), "yyyy-MM-dd HH:mm:ss"))));
      }
      for (long left = Long.parseLong(getPluginJobConf().getString("sliceRecordCount"));
          left > 0;
          left--) {
        sender.sendToWriter(record);
      }
    }
  }
}
