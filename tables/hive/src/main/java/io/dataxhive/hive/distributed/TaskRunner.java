package io.dataxhive.hive.distributed;

import java.io.Serializable;
import java.util.List;

/** An engine's workers, for the copying that a commit would otherwise do on one machine. */
public interface TaskRunner {
  /** It may be attempted more than once, also at the same time. */
  interface Task extends Serializable {
    String run(int index, int tasks);
  }

  /** Runs from one to {@code mostTasks} tasks, and returns one result of each, by index. */
  List<String> run(int mostTasks, Task task);
}
