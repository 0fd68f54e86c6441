package io.dataxhive.hive.commit;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.runtime.table.Summary;
import java.util.List;
import java.util.Optional;

/** Makes staged files a destination's rows, all at once, by the protocol of that destination. */
public interface Committer extends AutoCloseable {
  /** Refuses a job that the data now in the destination rules out, and writes nothing. */
  void checkData();

  /** For a dry run: refuses a user who may not write where the job would. */
  void checkPermissions();

  /** Takes what the job needs, and says where its files go: nowhere if it has landed before. */
  Optional<OutputFileFactory> begin();

  /**
   * Has three outcomes. If it returns, the files are committed. If it throws a {@link
   * LoadException} of the kind UNKNOWN_OUTCOME, they may be, and {@link #close} leaves them. After
   * any other failure they are not, and {@link #close} removes them.
   */
  void commit(List<DataFile> files, Summary summary);

  /** Undoes a job that has not committed, and removes its staging. */
  @Override
  void close();
}
