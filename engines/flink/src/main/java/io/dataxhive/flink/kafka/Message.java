package io.dataxhive.flink.kafka;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** A Kafka record, in the open form that Flink can serialise by itself. */
public final class Message {
  public String topic;
  public int partition;
  public long offset;

  /** Epoch milliseconds, or negative if the record has none. */
  public long timestamp;

  public byte[] key;
  public byte[] value;
  public String[] headerNames;
  public byte[][] headerValues;

  static Message of(ConsumerRecord<byte[], byte[]> record) {
    Message message = new Message();
    message.topic = record.topic();
    message.partition = record.partition();
    message.offset = record.offset();
    message.timestamp = record.timestamp();
    message.key = record.key();
    message.value = record.value();
    Header[] headers = record.headers().toArray();
    message.headerNames = new String[headers.length];
    message.headerValues = new byte[headers.length][];
    for (int i = 0; i < headers.length; i++) {
      message.headerNames[i] = headers[i].key();
      message.headerValues[i] = headers[i].value();
    }
    return message;
  }

  @Override
  public String toString() {
    return "offset " + offset + " of partition " + partition + " of topic " + topic;
  }
}
