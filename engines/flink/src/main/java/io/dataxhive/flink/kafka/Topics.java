package io.dataxhive.flink.kafka;

import io.dataxhive.api.LoadException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.common.TopicPartition;

/** The job's topics: checks them, and reads them. */
final class Topics {
  private Topics() {}

  /** A running job would restart for ever on a misspelt topic. */
  static void requireExisting(JobSettings settings) throws InterruptedException {
    List<String> missing = new ArrayList<>(settings.topics);
    if (settings.deadLetterTopic != null) {
      missing.add(settings.deadLetterTopic);
    }
    try (Admin admin = Admin.create(settings.client())) {
      missing.removeAll(admin.listTopics().names().get());
    } catch (ExecutionException e) {
      throw LoadException.cluster(
          "list the topics of Kafka at " + settings.options.text(JobSettings.SERVERS, null),
          e.getCause());
    }
    if (!missing.isEmpty()) {
      throw LoadException.badJob(
          "Kafka has no topic %s that this user may see. Correct the name, or create the topic.",
          String.join(", ", missing));
    }
  }

  static KafkaSource<Message> source(JobSettings settings) {
    Properties client = settings.client();
    client.putIfAbsent(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    client.putIfAbsent(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    OffsetResetStrategy onExpiry =
        OffsetResetStrategy.valueOf(
            client.getProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG).toUpperCase(Locale.ROOT));
    OffsetsInitializer first =
        settings.fromLatest ? OffsetsInitializer.latest() : OffsetsInitializer.earliest();
    KafkaSourceBuilder<Message> source =
        KafkaSource.<Message>builder()
            .setProperties(client)
            .setTopics(settings.topics)
            .setStartingOffsets(new Start(first, onExpiry))
            .setDeserializer(new Messages());
    return (settings.stopAtEnd ? source.setBounded(OffsetsInitializer.latest()) : source).build();
  }

  /** Flink's own would also skip, without a word, messages that expired before they were read. */
  private static final class Start implements OffsetsInitializer {
    private static final long serialVersionUID = 1L;

    private final OffsetsInitializer first;
    private final OffsetResetStrategy onExpiry;

    Start(OffsetsInitializer first, OffsetResetStrategy onExpiry) {
      this.first = first;
      this.onExpiry = onExpiry;
    }

    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
        Collection<TopicPartition> partitions, PartitionOffsetsRetriever offsets) {
      return first.getPartitionOffsets(partitions, offsets);
    }

    @Override
    public OffsetResetStrategy getAutoOffsetResetStrategy() {
      return onExpiry;
    }
  }

  private static final class Messages implements KafkaRecordDeserializationSchema<Message> {
    private static final long serialVersionUID = 1L;

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Message> out) {
      out.collect(Message.of(record));
    }

    @Override
    public TypeInformation<Message> getProducedType() {
      return Types.POJO(Message.class);
    }
  }
}
