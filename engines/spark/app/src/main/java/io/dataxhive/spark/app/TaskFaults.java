package io.dataxhive.spark.app;

import java.io.File;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.TaskCompletionListener;

/**
 * The SQL function {@code fault(kind, file)}. It is true, but the first call for a file creates
 * that file and makes the task go wrong.
 */
final class TaskFaults {
  private TaskFaults() {}

  static void register(SparkSession spark) {
    UDF2<String, String, Boolean> fault = TaskFaults::strike;
    spark.udf().register("fault", functions.udf(fault, DataTypes.BooleanType).asNondeterministic());
  }

  private static boolean strike(String kind, String file) throws IOException {
    if (!new File(file).createNewFile()) {
      return true;
    }
    TaskContext task = TaskContext.get();
    switch (kind) {
      case "throw":
        throw new IOException("A fault on purpose");
      case "throwWhenStaged":
        task.addTaskCompletionListener(
            (TaskCompletionListener)
                ended -> {
                  throw new IllegalStateException("A fault on purpose");
                });
        break;
      case "dieWhenStaged":
        task.addTaskCompletionListener(
            (TaskCompletionListener) ended -> Runtime.getRuntime().halt(1));
        break;
      case "stallWhenStaged":
        task.addTaskCompletionListener((TaskCompletionListener) TaskFaults::stallUntilKilled);
        break;
      default:
        throw new IllegalArgumentException(kind);
    }
    return true;
  }

  private static void stallUntilKilled(TaskContext task) {
    while (!task.isInterrupted()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
  }
}
