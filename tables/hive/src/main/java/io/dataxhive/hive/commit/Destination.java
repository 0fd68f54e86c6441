package io.dataxhive.hive.commit;

import io.dataxhive.formats.write.WritePlan;

/** What a job writes to, checked against the job's options, with the connections that reach it. */
public interface Destination extends AutoCloseable {
  /** Its name, for the log. */
  String describe();

  WritePlan plan();

  /** The caller closes the committer, and does so before it closes this destination. */
  Committer newCommitter();

  @Override
  void close();
}
