package io.dataxhive.bench.handwritten;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.spi.Writer;
import com.alibaba.datax.common.util.Configuration;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.streaming.HiveStreamingConnection;
import org.apache.hive.streaming.StreamingException;
import org.apache.hive.streaming.StrictDelimitedInputWriter;

/** Joins each record into a line for Hive's own record writer, with one transaction a task. */
public final class DelimitedStreamWriter extends Writer {
  /** Has nothing to prepare. */
  public static final class Job extends Writer.Job {
    @Override
    public void init() {}

    @Override
    public List<Configuration> split(int tasks) {
      return Collections.nCopies(tasks, getPluginJobConf());
    }

    @Override
    public void destroy() {}
  }

  /** Has a connection of its own. */
  public static final class Task extends Writer.Task {
    private static final char DELIMITER = '\1';

    @Override
    public void init() {}

    @Override
    public void startWrite(RecordReceiver records) {
      HiveConf conf = new HiveConf();
      conf.set("hive.metastore.uris", getPluginJobConf().getString("metaStoreUri"));
      try {
        HiveStreamingConnection connection =
            HiveStreamingConnection.newBuilder()
                .withHiveConf(conf)
                .withDatabase("default")
                .withTable(getPluginJobConf().getString("table"))
                .withRecordWriter(
                    StrictDelimitedInputWriter.newBuilder().withFieldDelimiter(DELIMITER).build())
                .connect();
        connection.beginTransaction();
        StringBuilder line = new StringBuilder();
        for (Record record; (record = records.getFromReader()) != null; line.setLength(0)) {
          for (int i = 0; i < record.getColumnNumber(); i++) {
            line.append(text(record.getColumn(i))).append(DELIMITER);
          }
          connection.write(line.substring(0, line.length() - 1).getBytes(UTF_8));
        }
        connection.commitTransaction();
        connection.close();
      } catch (StreamingException e) {
        throw new IllegalStateException(e);
      }
    }

    private static Object text(Column column) {
      Object raw = column.getRawData();
      if (raw == null || !(column instanceof DateColumn)) {
        return raw == null ? "\\N" : raw;
      }
      return ((DateColumn) column).getSubType() == DateColumn.DateType.DATE
          ? new java.sql.Date((Long) raw)
          : new java.sql.Timestamp((Long) raw);
    }

    @Override
    public void destroy() {}
  }
}
