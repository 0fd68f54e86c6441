package io.dataxhive.runtime.table;

import io.dataxhive.formats.convert.Row;
import java.util.function.Consumer;

/** Takes the rows of one thread at a time. */
public interface RowSink {
  /** Throws {@link io.dataxhive.formats.convert.BadRowException}, and can go on after it. */
  void write(Row row);

  /** Ends the sink after its last row. */
  void finish();

  static RowSink of(Consumer<Row> write, Runnable finish) {
    return new RowSink() {
      @Override
      public void write(Row row) {
        write.accept(row);
      }

      @Override
      public void finish() {
        finish.run();
      }
    };
  }
}
