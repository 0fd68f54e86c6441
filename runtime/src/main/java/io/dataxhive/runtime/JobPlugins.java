package io.dataxhive.runtime;

import io.dataxhive.api.source.Source;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.TargetOptions;
import java.util.Optional;

/** The reader and the writer that a host has found in a job file. */
public interface JobPlugins {
  /** Returns empty if the reader is another project's, of which only records are available. */
  Optional<Source> openSource();

  /** Returns empty if the runtime is to read the source itself. */
  default Optional<RecordInput> getRecordInput() {
    return Optional.empty();
  }

  /** Validates the writer's options, and writes nothing. */
  Catalog openCatalog(TargetOptions options);
}
