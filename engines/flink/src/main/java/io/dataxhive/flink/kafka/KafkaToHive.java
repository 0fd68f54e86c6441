package io.dataxhive.flink.kafka;

import io.dataxhive.api.LoadException;
import io.dataxhive.flink.BadRecordHandler;
import io.dataxhive.flink.HiveSink;
import io.dataxhive.flink.Installation;
import java.time.Duration;
import java.util.Arrays;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The ready job, which copies Kafka topics into a Hive table. */
public final class KafkaToHive {
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(30);

  private KafkaToHive() {}

  public static void main(String[] arguments) throws Exception {
    Installation.require();
    if (arguments.length == 0) {
      throw LoadException.badJob(
          "Name the job's file: flink run datax-hive-flink.jar JOB.properties [KEY=VALUE ...]");
    }
    JobSettings settings =
        new JobSettings(
            JobFile.read(arguments[0], Arrays.asList(arguments).subList(1, arguments.length)));
    Topics.requireExisting(settings);
    MessageFormat format = MessageTable.prepare(settings);
    BadRecordHandler<Message> malformed =
        settings.deadLetterTopic == null
            ? KafkaToHive::stop
            : new DeadLetters(settings.deadLetterTopic, settings.client());

    StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
    environment.configure(defaults(environment.getConfiguration()));
    environment
        .fromSource(Topics.source(settings), WatermarkStrategy.noWatermarks(), "Kafka")
        .uid("kafka")
        .sinkTo(HiveSink.withFormat(settings.keys, format, malformed))
        .name("Hive")
        .uid("hive");
    environment.execute("Kafka to " + settings.table);
  }

  private static void stop(Message message, String reason) {
    throw BadRecordHandler.stop(
        "The message at "
            + message
            + " cannot be stored: "
            + reason
            + ". To set such messages aside, name a \"deadLetterTopic\".");
  }

  /** What the job needs of Flink, where the cluster's settings and -D leave it open. */
  private static Configuration defaults(ReadableConfig given) {
    Configuration defaults = new Configuration();
    if (!given.getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL).isPresent()) {
      defaults.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, CHECKPOINT_INTERVAL);
    }
    // A job that has stopped at a malformed message goes on from its last checkpoint.
    if (given.getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY).isPresent()
        && !given.getOptional(CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION).isPresent()) {
      defaults.set(
          CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
          ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    }
    return defaults.set(PipelineOptions.OBJECT_REUSE, true);
  }
}
