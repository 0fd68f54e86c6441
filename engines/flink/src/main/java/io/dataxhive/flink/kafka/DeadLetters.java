package io.dataxhive.flink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.flink.BadRecordHandler;
import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends malformed messages to a topic. No checkpoint passes one before Kafka has it. */
final class DeadLetters implements BadRecordHandler<Message> {
  private static final long serialVersionUID = 1L;

  private final String topic;
  private final Properties client;

  private transient Producer<byte[], byte[]> producer;
  private transient volatile LoadException failure;

  DeadLetters(String topic, Properties client) {
    this.topic = topic;
    this.client = client;
    // The topic's own limit is to decide, and not the producer's 1 MB.
    client.putIfAbsent(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Integer.toString(32 << 20));
  }

  @Override
  public void handle(Message message, String reason) {
    if (producer == null) {
      producer = new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer());
    }
    ProducerRecord<byte[], byte[]> letter = new ProducerRecord<>(topic, message.key, message.value);
    for (int i = 0; i < message.headerNames.length; i++) {
      letter.headers().add(message.headerNames[i], message.headerValues[i]);
    }
    note(letter, "topic", message.topic);
    note(letter, "partition", message.partition);
    note(letter, "offset", message.offset);
    note(letter, "timestamp", message.timestamp);
    note(letter, "error", reason);
    String place = message.toString();
    producer.send(
        letter,
        (sent, error) -> {
          if (error != null) {
            failure =
                LoadException.cluster(
                    "send the message at " + place + " to the dead-letter topic " + topic, error);
          }
        });
    requireNoFailure();
  }

  private static void note(ProducerRecord<byte[], byte[]> letter, String name, Object value) {
    letter.headers().add("datax-hive." + name, value.toString().getBytes(UTF_8));
  }

  @Override
  public void flush() {
    if (producer != null) {
      producer.flush();
      requireNoFailure();
    }
  }

  private void requireNoFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
    }
  }
}
