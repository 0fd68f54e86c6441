package io.dataxhive.datax.host;

import com.alibaba.datax.common.exception.DataXException;
import com.alibaba.datax.common.spi.ErrorCode;
import io.dataxhive.api.LoadException;
import java.util.Locale;
import java.util.function.Function;

/** Runs one phase of a plugin, and reports its failure in DataX's way. */
public final class Phase {
  private Phase() {}

  /** {@code outcome} gives the sentence that ends a failure's message. */
  public static void run(Runnable work, Function<RuntimeException, String> outcome) {
    try {
      withPluginClasses(work);
    } catch (LoadException e) {
      throw failure(e.kind().name(), e.getMessage(), outcome.apply(e), e.getCause());
    } catch (RuntimeException e) {
      throw failure("UNEXPECTED", e.toString(), outcome.apply(e), e);
    }
  }

  /** Hadoop finds classes through this loader, and DataX does not set it for Job.destroy. */
  public static void withPluginClasses(Runnable work) {
    Thread thread = Thread.currentThread();
    ClassLoader hosts = thread.getContextClassLoader();
    thread.setContextClassLoader(Phase.class.getClassLoader());
    try {
      work.run();
    } finally {
      thread.setContextClassLoader(hosts);
    }
  }

  private static DataXException failure(
      String kind, String message, String outcome, Throwable cause) {
    DataXException failure =
        new DataXException(new Code(kind), LoadException.appendSentence(message, outcome));
    failure.initCause(cause);
    return failure;
  }

  private static final class Code implements ErrorCode {
    private final String kind;

    Code(String kind) {
      this.kind = kind;
    }

    @Override
    public String getCode() {
      return "DataXHive-" + kind;
    }

    @Override
    public String getDescription() {
      return kind.toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    @Override
    public String toString() {
      return "Code:[" + getCode() + "]";
    }
  }
}
