package io.dataxhive.flink;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.flink.rows.RecordFormat;
import io.dataxhive.hive.distributed.EngineOptions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.sink2.Sink;

/** Writes a stream to a Hive table, exactly once: {@code stream.sinkTo(HiveSink.of(options))}. */
public abstract class HiveSink<T> implements Sink<T> {
  private static final long serialVersionUID = 1L;

  /** The options that the sink takes besides hivewriter's. */
  public static final List<String> KEYS = Collections.singletonList(SinkPlan.COMMIT_SECONDS);

  HiveSink() {}

  /** For a stream of POJOs, {@code Row}, {@code RowData} or tuples. A bad row stops the job. */
  public static <T> HiveSink<T> of(Map<String, String> options) {
    return of(options, BadRecordHandler.stopJob());
  }

  public static <T> HiveSink<T> of(Map<String, String> options, BadRecordHandler<T> badRecords) {
    Installation.require();
    return StagingSink.create(EngineOptions.of(options, KEYS), null, badRecords);
  }

  /**
   * For the SQL connector and the Kafka job, which check the installation and their own options,
   * and know their records.
   */
  public static <T> HiveSink<T> withFormat(
      Map<String, ?> options, RecordFormat<T> format, BadRecordHandler<T> badRecords) {
    if (new Options(options).has("column")) {
      throw LoadException.badJob(
          "The key \"column\" has no use here, as columns are matched by name. Remove it.");
    }
    return StagingSink.create(options, format, badRecords);
  }
}
