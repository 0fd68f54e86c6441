package io.dataxhive.flink;

import io.dataxhive.api.LoadException;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/** Takes the records that the table cannot. Each writer has its own copy. */
public interface BadRecordHandler<T> extends Serializable {
  /** {@code reason} names the column, the value and the cause. */
  void handle(T record, String reason) throws IOException;

  /** Makes what was handled durable. It is called before each checkpoint and at the end. */
  default void flush() throws IOException {}

  default void close() {}

  static <T> BadRecordHandler<T> stopJob() {
    return (record, reason) -> {
      throw stop("A row cannot be stored: " + reason + ". Correct or filter out such rows.");
    };
  }

  /** A failure that Flink does not answer with a restart, which would meet the same record. */
  static RuntimeException stop(String message) {
    return new SuppressRestartsException(
        new LoadException(LoadException.Kind.BAD_ROW, message, null));
  }
}
