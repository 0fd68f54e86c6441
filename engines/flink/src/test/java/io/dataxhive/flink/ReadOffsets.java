package io.dataxhive.flink;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** Tells from Flink's metrics how far the latest reader of each Kafka partition has come. */
public final class ReadOffsets implements MetricReporterFactory, MetricReporter {
  private record Partition(String topic, String number) {}

  private static final Map<Partition, Gauge<?>> LAST_READ = new ConcurrentHashMap<>();

  /** How many messages of the topic lie at or before the last that were read. */
  static long passed(String topic) {
    return LAST_READ.entrySet().stream()
        .filter(entry -> entry.getKey().topic.equals(topic))
        .mapToLong(entry -> (Long) entry.getValue().getValue() + 1)
        .sum();
  }

  @Override
  public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
    if (name.equals("currentOffset")) {
      Map<String, String> scope = group.getAllVariables();
      LAST_READ.put(
          new Partition(scope.get("<topic>"), scope.get("<partition>")), (Gauge<?>) metric);
    }
  }

  @Override
  public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

  @Override
  public MetricReporter createMetricReporter(Properties settings) {
    return this;
  }

  @Override
  public void open(MetricConfig settings) {}

  @Override
  public void close() {}
}
