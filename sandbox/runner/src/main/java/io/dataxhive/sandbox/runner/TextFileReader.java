package io.dataxhive.sandbox.runner;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.element.StringColumn;
import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import com.csvreader.CsvReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Stands in for DataX's txtfilereader, for files that are not compressed. */
public final class TextFileReader extends Reader {
  /** One slice for each file. */
  public static final class Job extends FileSlices {}

  /** Reads one file. */
  public static final class Task extends SliceReader {
    @Override
    void read(RecordSender sender) throws IOException {
      Configuration settings = getPluginJobConf();
      List<Map<?, ?>> columns = columns();
      DateFormat[][] formats = columns.stream().map(Task::dateFormats).toArray(DateFormat[][]::new);
      String nullText = settings.getString("nullFormat");
      try (BufferedReader in =
          new BufferedReader(
              new InputStreamReader(
                  Files.newInputStream(Paths.get(settings.getString("path"))),
                  settings.getString("encoding", "UTF-8")))) {
        if (Boolean.parseBoolean(settings.getString("skipHeader"))) {
          in.readLine();
        }
        CsvReader csv = new CsvReader(in, settings.getString("fieldDelimiter", ",").charAt(0));
        csv.setTrimWhitespace(
            Boolean.parseBoolean(settings.getString("csvReaderConfig.trimWhitespace", "true")));
        while (csv.readRecord()) {
          Record record = sender.createRecord();
          try {
            fill(record, csv.getValues(), columns, formats, nullText);
            sender.sendToWriter(record);
          } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            getTaskPluginCollector()
                .collectDirtyRecord(
                    record, null, "cannot read \"" + csv.getRawRecord() + "\": " + e);
          }
        }
      }
    }

    private static void fill(
        Record record,
        String[] line,
        List<Map<?, ?>> columns,
        DateFormat[][] formats,
        String nullText) {
      for (int i = 0; columns.isEmpty() && i < line.length; i++) {
        record.addColumn(new StringColumn(line[i].equals(nullText) ? null : line[i]));
      }
      for (int i = 0; i < columns.size(); i++) {
        Map<?, ?> column = columns.get(i);
        String text =
            column.containsKey("index")
                ? line[Integer.parseInt(column.get("index").toString())]
                : column.get("value").toString();
        record.addColumn(
            Columns.parse(
                column.get("type").toString(), text.equals(nullText) ? null : text, formats[i]));
      }
    }

    private static DateFormat[] dateFormats(Map<?, ?> column) {
      Stream<String> patterns =
          column.containsKey("format")
              ? Stream.of(column.get("format").toString())
              : Stream.of("yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd", "HH:mm:ss", "yyyyMMdd");

      return patterns.map(SimpleDateFormat::new).toArray(DateFormat[]::new);
    }
  }
}
