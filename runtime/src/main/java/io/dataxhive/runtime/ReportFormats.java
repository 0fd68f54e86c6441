package io.dataxhive.runtime;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;

/** Formats a report as JSON, and as Prometheus's text format. */
final class ReportFormats {
  private static final JsonFactory JSON = new JsonFactory();

  private ReportFormats() {}

  static String formatJson(JobReport report, RunStatus status) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeStringField("status", status.toString());
      json.writeBooleanField("retryable", report.isRetryable());
      json.writeStringField(
          "startTime", report.startTime.truncatedTo(ChronoUnit.MILLIS).toString());
      json.writeNumberField("seconds", getSeconds(report));
      json.writeStringField("error", report.getFailure().map(JobReport::formatError).orElse(null));
      json.writeArrayFieldStart("tables");
      for (TableReport table : report.tables) {
        writeTable(table, json);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  private static void writeTable(TableReport table, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("source", table.source);
    json.writeStringField("target", table.target);
    json.writeStringField("status", table.status.toString());
    json.writeStringField("readMode", table.readMode);
    for (int index = 0; index < table.counts.length; index++) {
      json.writeNumberField(TableReport.COUNT_NAMES.get(index), table.counts[index]);
    }
    json.writeNumberField("seconds", toSeconds(table.duration));
    json.writeStringField("offset", table.offset);
    json.writeArrayFieldStart("schemaChanges");
    for (String statement : table.schemaChanges) {
      json.writeString(statement);
    }
    json.writeEndArray();
    json.writeStringField("error", table.error);
    json.writeEndObject();
  }

  private static BigDecimal getSeconds(JobReport report) {
    return toSeconds(Duration.between(report.startTime, report.endTime));
  }

  private static BigDecimal toSeconds(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3);
  }

  /** {@code jobName} tells the series of two files apart, as a collector rejects duplicates. */
  static String formatMetrics(JobReport report, String jobName) {
    Map<String, StringBuilder> samplesByMetric = new LinkedHashMap<>();
    String jobLabel = "name=" + quoteLabel(jobName);
    addSample(samplesByMetric, "job_success", jobLabel, report.getFailure().isPresent() ? 0 : 1);
    addSample(samplesByMetric, "job_duration_seconds", jobLabel, getSeconds(report));
    addSample(samplesByMetric, "job_end_time_seconds", jobLabel, report.endTime.getEpochSecond());
    for (TableReport table : report.tables) {
      String labels =
          jobLabel + ",source=" + quoteLabel(table.source) + ",target=" + quoteLabel(table.target);
      addSample(
          samplesByMetric, "table_success", labels, table.status == RunStatus.SUCCEEDED ? 1 : 0);
      addSample(samplesByMetric, "table_duration_seconds", labels, toSeconds(table.duration));
      for (int index = 0; index < table.counts.length; index++) {
        String name = TableReport.COUNT_NAMES.get(index).replace("badRows", "bad_rows");
        addSample(samplesByMetric, "table_" + name, labels, table.counts[index]);
      }
    }
    return String.join("", samplesByMetric.values());
  }

  private static void addSample(
      Map<String, StringBuilder> samplesByMetric, String suffix, String labels, Number value) {
    String metric = "datax_hive_" + suffix;
    samplesByMetric
        .computeIfAbsent(metric, name -> new StringBuilder("# TYPE " + name + " gauge\n"))
        .append(metric + "{" + labels + "} " + value + "\n");
  }

  private static String quoteLabel(String value) {
    return '"' + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
