package io.dataxhive.datax;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordReceiver;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Background;
import io.dataxhive.datax.host.Phase;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Takes records on the reader's thread, at the point where DataX's channel would wake the writer's.
 * That saves a switch of threads for each 32 records, and they are still in the core's cache. They
 * pass through the channel as ever, so DataX's counts, transformers and speed limits hold.
 */
final class ChannelTap {
  private static final String EXCHANGER =
      "com.alibaba.datax.core.transport.exchanger.BufferedRecordExchanger";
  private static final String CHANNEL =
      "com.alibaba.datax.core.transport.channel.memory.MemoryChannel";

  /** The channel gives no signal for the end of the records. */
  private static final long POLL_MILLIS = 10;

  private final RecordReceiver records;
  private final Collection<?> bundle;
  private final Object channel;
  private final Collection<?> queue;
  private final Lock lock;

  private final Condition notEmpty;

  /** Runs only under the channel's lock. */
  private Consumer<Record> taker;

  private Throwable failure;
  private volatile boolean ended;

  /** Says how a channel differs from the one that this class was written for. */
  static final class UnknownChannelException extends Exception {
    private static final long serialVersionUID = 1L;

    UnknownChannelException(String difference) {
      super(difference);
    }
  }

  /** Changes nothing yet. A job may name another channel, and a fork of DataX may have its own. */
  ChannelTap(RecordReceiver records) throws UnknownChannelException {
    this.records = records;
    requireClass(records, EXCHANGER);
    bundle = read(records, "buffer", List.class);
    channel = read(records, "channel", Object.class);
    requireClass(channel, CHANNEL);
    queue = read(channel, "queue", ArrayBlockingQueue.class);
    lock = read(channel, "lock", ReentrantLock.class);
    notEmpty = read(channel, "notEmpty", Condition.class);
  }

  private static void requireClass(Object part, String name) throws UnknownChannelException {
    if (!part.getClass().getName().equals(name)) {
      throw new UnknownChannelException(part.getClass().getName() + " is not " + name);
    }
  }

  static <T> T read(Object owner, String name, Class<T> type) throws UnknownChannelException {
    Object value;
    try {
      value = field(owner, name).get(owner);
    } catch (ReflectiveOperationException e) {
      value = null;
    }
    if (!type.isInstance(value)) {
      throw new UnknownChannelException(
          owner.getClass().getName()
              + " has no "
              + type.getSimpleName()
              + " in a field named "
              + name);
    }
    return type.cast(value);
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Returns after the last record. What {@code take} throws on either thread is thrown here. */
  void forEach(Consumer<Record> take) {
    install(take);
    try {
      while (!ended) {
        // Waiting for the lock at each look would have the reader wake this thread after all.
        if (queue.isEmpty()) {
          Background.pause(POLL_MILLIS, "wait for the reader");
        } else {
          takeQueued();
        }
      }
    } finally {
      ended = true;
    }
    if (failure instanceof Error) {
      throw (Error) failure;
    } else if (failure != null) {
      throw (RuntimeException) failure;
    }
  }

  private void install(Consumer<Record> take) {
    Object tap =
        Proxy.newProxyInstance(
            ChannelTap.class.getClassLoader(), new Class<?>[] {Condition.class}, this::intercept);
    lock.lock();
    try {
      taker = take;
      field(channel, "notEmpty").set(channel, tap);
    } catch (ReflectiveOperationException e) {
      throw LoadException.cluster("take records from the reader", e);
    } finally {
      lock.unlock();
    }
  }

  private Object intercept(Object tap, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    if (!method.getName().equals("signalAll")) {
      return method.invoke(notEmpty, arguments);
    }
    Phase.withPluginClasses(this::takeQueued);
    return null;
  }

  /** Throws nothing, as a reader may take any failure for a dirty record and go on. */
  private void takeQueued() {
    lock.lock();
    try {
      while (!ended && !queue.isEmpty()) {
        takeBundle();
      }
    } catch (RuntimeException | Error e) {
      failure = e;
      ended = true;
    } finally {
      lock.unlock();
    }
  }

  /** The first call fetches a whole bundle, and one call too many would wait for the reader. */
  private void takeBundle() {
    int taken = 0;
    do {
      Record record = records.getFromReader();
      if (record == null) {
        ended = true;
        return;
      }
      taker.accept(record);
    } while (++taken < bundle.size());
  }
}
