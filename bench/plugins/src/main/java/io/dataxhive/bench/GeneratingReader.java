package io.dataxhive.bench;

import com.alibaba.datax.common.element.BoolColumn;
import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.DoubleColumn;
import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.element.StringColumn;
import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sends an {@link Input} from memory, in the kinds of column that a JDBC reader would use. */
public final class GeneratingReader extends Reader {
  /** One slice for each channel. */
  public static final class Job extends Reader.Job {
    @Override
    public void init() {}

    @Override
    public List<Configuration> split(int channels) {
      return IntStream.range(0, channels)
          .mapToObj(
              part -> {
                Map<String, Object> slice = new HashMap<>();
                slice.put("job", getPluginJobConf().get(""));
                slice.put("part", part);
                slice.put("parts", channels);
                return Configuration.from(slice);
              })
          .collect(Collectors.toList());
    }

    @Override
    public void destroy() {}
  }

  /** Makes one share of the rows. */
  public static final class Task extends Reader.Task {
    @Override
    public void init() {}

    @Override
    public void startRead(RecordSender sender) {
      Configuration slice = getPluginJobConf();
      Input input = Input.valueOf(slice.getString("job.input"));
      Kind[] kinds =
          input.columns().stream()
              .map(column -> Kind.of(column.split(" ")[1]))
              .toArray(Kind[]::new);
      Values send =
          values -> {
            Record record = sender.createRecord();
            for (int i = 0; i < kinds.length; i++) {
              record.addColumn(column(kinds[i], values[i]));
            }
            sender.sendToWriter(record);
          };
      double scale = Double.parseDouble(slice.getString("job.scale"));
      int part = Integer.parseInt(slice.getString("part"));
      int parts = Integer.parseInt(slice.getString("parts"));
      if (slice.getString("job.changes") != null) {
        input.change(
            (long) (input.rows() * scale),
            Long.parseLong(slice.getString("job.changes")),
            Integer.parseInt(slice.getString("job.night")),
            send);
        return;
      }
      if (slice.getString("job.rows") == null) {
        input.generate(scale, part, parts, send);
        return;
      }
      // With the key "rows" a few are repeated, so that only making their records takes time.
      List<Object[]> few = new ArrayList<>();
      input.generate(scale, 0, 1, few::add);
      for (long row = part, end = Long.parseLong(slice.getString("job.rows"));
          row < end;
          row += parts) {
        send.row(few.get((int) (row % few.size())));
      }
    }

    private static Column column(Kind kind, Object value) {
      switch (kind) {
        case LONG:
          return new LongColumn(value == null ? null : BigInteger.valueOf((Long) value));
        case DOUBLE:
          return new DoubleColumn((String) value);
        case BOOLEAN:
          return new BoolColumn((Boolean) value);
        case STRING:
          return new StringColumn((String) value);
        default:
          DateColumn date = new DateColumn((Long) value);
          date.setSubType(
              kind == Kind.DAY ? DateColumn.DateType.DATE : DateColumn.DateType.DATETIME);
          return date;
      }
    }

    @Override
    public void destroy() {}
  }
}
