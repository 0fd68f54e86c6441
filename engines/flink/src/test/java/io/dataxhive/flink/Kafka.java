package io.dataxhive.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.sandbox.Project;
import io.dataxhive.sandbox.Server;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Time;

/** A real broker on loopback, which lives as long as this JVM. */
final class Kafka {
  static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"etl\""
          + " password=\"open-sesame\"";

  final String address = "127.0.0.1:" + Server.freePort(0);

  /** Asks for {@link #LOGIN}. */
  final String securedAddress = "127.0.0.1:" + Server.freePort(0);

  private final Admin admin;
  private final KafkaProducer<byte[], byte[]> producer;

  Kafka(Path folder) throws Exception {
    String controller = "127.0.0.1:" + Server.freePort(0);
    Project.deleteTree(folder);
    Path file = Files.createDirectories(folder).resolve("server.properties");
    Files.writeString(
        file,
        """
        process.roles=broker,controller
        node.id=1
        controller.quorum.voters=1@%3$s
        controller.listener.names=CONTROLLER
        listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_plaintext.plain.sasl.jaas.config=%4$s user_etl="open-sesame";
        log.dirs=%5$s
        log.retention.ms=-1
        log.cleaner.enable=false
        auto.create.topics.enable=false
        offsets.topic.replication.factor=1
        offsets.topic.num.partitions=1
        """
            .formatted(address, securedAddress, controller, LOGIN, folder.resolve("logs")));
    String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "-c", file.toString()};
    StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream()));
    Properties settings = new Properties();
    try (var reader = Files.newBufferedReader(file)) {
      settings.load(reader);
    }
    new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM).startup();
    admin = Admin.create(Map.of("bootstrap.servers", address));
    producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", address, "compression.type", "zstd", "linger.ms", 50),
            new ByteArraySerializer(),
            new ByteArraySerializer());
  }

  void create(String topic, int partitions) throws Exception {
    create(topic, partitions, Map.of());
  }

  void create(String topic, int partitions, Map<String, String> settings) throws Exception {
    admin
        .createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(settings)))
        .all()
        .get();
  }

  static ProducerRecord<byte[], byte[]> record(
      String topic, int partition, long millis, String key, String value) {
    return new ProducerRecord<>(topic, partition, millis, bytes(key), bytes(value));
  }

  private static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  void send(List<ProducerRecord<byte[], byte[]>> records) throws Exception {
    List<Future<RecordMetadata>> sent = records.stream().map(producer::send).toList();
    producer.flush();
    for (Future<RecordMetadata> one : sent) {
      one.get();
    }
  }

  /** All of a topic of one partition. */
  List<ConsumerRecord<String, String>> read(String topic) throws Exception {
    TopicPartition partition = new TopicPartition(topic, 0);
    long end =
        admin
            .listOffsets(Map.of(partition, OffsetSpec.latest()))
            .all()
            .get()
            .get(partition)
            .offset();
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", address, "auto.offset.reset", "earliest"),
            new StringDeserializer(),
            new StringDeserializer())) {
      consumer.assign(List.of(partition));
      while (records.size() < end) {
        consumer.poll(Duration.ofSeconds(1)).forEach(records::add);
      }
    }
    return records;
  }
}
