package io.dataxhive.flink;

import io.dataxhive.api.LoadException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.LegacySourceTransformation;
import org.apache.flink.streaming.api.transformations.WithBoundedness;

/**
 * Tells whether a job commits on checkpoints or once at its end, and refuses one that never would.
 */
final class JobKind {
  private JobKind() {}

  static boolean isCheckpointed(DataStream<?> stream) {
    StreamExecutionEnvironment environment = stream.getExecutionEnvironment();
    ReadableConfig settings = environment.getConfiguration();
    RuntimeExecutionMode mode = settings.get(ExecutionOptions.RUNTIME_MODE);
    List<Transformation<?>> endless = unboundedSources(stream);
    if (mode == RuntimeExecutionMode.BATCH
        || mode == RuntimeExecutionMode.AUTOMATIC && endless.isEmpty()) {
      return false;
    }
    if (!environment.getCheckpointConfig().isCheckpointingEnabled()) {
      if (!endless.stream().allMatch(JobKind::readsInputFormat)) {
        throw LoadException.badJob(
            "The stream has no end and the job takes no checkpoints, so no row would ever reach"
                + " Hive. Set %s, for example to 30s.",
            CheckpointingOptions.CHECKPOINTING_INTERVAL.key());
      }
      return false;
    }
    if (!settings.get(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH)) {
      throw LoadException.badJob(
          "The last rows of a job are committed by its final checkpoint. Set %s to true.",
          CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH.key());
    }
    return true;
  }

  private static List<Transformation<?>> unboundedSources(DataStream<?> stream) {
    return stream.getTransformation().getTransitivePredecessors().stream()
        .filter(WithBoundedness.class::isInstance)
        .filter(source -> ((WithBoundedness) source).getBoundedness() != Boundedness.BOUNDED)
        .collect(Collectors.toList());
  }

  /**
   * Such a source, as of VALUES or JDBC, ends although Flink calls it unbounded. Its class has
   * another package in Flink 2.
   */
  @SuppressWarnings("deprecation")
  private static boolean readsInputFormat(Transformation<?> source) {
    return source instanceof LegacySourceTransformation
        && ((LegacySourceTransformation<?>) source)
            .getOperator()
            .getUserFunction()
            .getClass()
            .getSimpleName()
            .equals("InputFormatSourceFunction");
  }
}
