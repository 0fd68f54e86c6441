package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Function;

/** The connections of a job, each of which passes from table to table. */
final class ChannelPool implements AutoCloseable {
  private final SourceOptions options;
  private final Deque<SourceChannel> idleChannels = new ArrayDeque<>();
  private boolean isClosed;

  ChannelPool(SourceOptions options) {
    this.options = options;
  }

  synchronized SourceChannel borrow() {
    if (isClosed) {
      throw LoadException.aborted();
    }
    return idleChannels.isEmpty() ? new SourceChannel(options) : idleChannels.pop();
  }

  synchronized void release(SourceChannel channel) {
    if (isClosed) {
      channel.close();
    } else {
      idleChannels.push(channel);
    }
  }

  <T> T callWithChannel(Function<SourceChannel, T> action) {
    SourceChannel channel = borrow();
    try {
      return action.apply(channel);
    } finally {
      release(channel);
    }
  }

  void runWithChannel(Consumer<SourceChannel> action) {
    callWithChannel(
        channel -> {
          action.accept(channel);
          return null;
        });
  }

  synchronized void closeIdleChannels() {
    idleChannels.forEach(SourceChannel::close);
    idleChannels.clear();
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    closeIdleChannels();
  }
}
