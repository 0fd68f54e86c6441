package io.dataxhive.datax;

import com.alibaba.datax.common.plugin.RecordReceiver;
import io.dataxhive.api.options.Options;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Decides whether a job's rows are written on the reader's thread, and logs that once. */
final class ThreadChoice {
  static final String KEY = "writeOnReaderThread";

  /** The reader's, the writer's, and one that encodes. */
  private static final int THREADS_PER_CHANNEL = 3;

  private final boolean allowed;
  private final int cores;
  private final Consumer<String> log;
  private final AtomicBoolean logged = new AtomicBoolean();

  ThreadChoice(Options writer, int cores, Consumer<String> log) {
    this.allowed = writer.flag(KEY, true);
    this.cores = cores;
    this.log = log;
  }

  /** Empty if the writer's own thread is to take the records. */
  Optional<ChannelTap> tap(RecordReceiver records, int channels) {
    if (!allowed) {
      return onWriterThread("\"" + KEY + "\" is false");
    }
    String machine = "(cores: " + cores + ", channels: " + channels + ")";
    if (THREADS_PER_CHANNEL * channels <= cores) {
      return onWriterThread("each thread has a core of its own " + machine);
    }
    try {
      ChannelTap tap = new ChannelTap(records);
      logOnce(
          "Rows are written on the reader's thread, which is faster where threads outnumber cores "
              + machine
              + ". This reaches into DataX's MemoryChannel by reflection. To turn it off, set \""
              + KEY
              + "\" to false.");
      return Optional.of(tap);
    } catch (ChannelTap.UnknownChannelException e) {
      return onWriterThread("the plugin does not know this DataX's channel: " + e.getMessage());
    }
  }

  private Optional<ChannelTap> onWriterThread(String reason) {
    logOnce("Rows are written on the writer's thread, because " + reason + ".");
    return Optional.empty();
  }

  private void logOnce(String line) {
    if (!logged.getAndSet(true)) {
      log.accept(line);
    }
  }
}
