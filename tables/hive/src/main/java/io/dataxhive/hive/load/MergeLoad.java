package io.dataxhive.hive.load;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.hive.commit.Destination;
import io.dataxhive.hive.merge.Changes;
import io.dataxhive.hive.merge.Merge;
import io.dataxhive.hive.merge.MergePlan;
import io.dataxhive.hive.merge.MergeTarget;
import io.dataxhive.runtime.table.KeyedLoad;
import io.dataxhive.runtime.table.RowSink;
import io.dataxhive.runtime.table.Summary;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** A load that changes rows by their key. It writes nothing until it has all of its records. */
final class MergeLoad implements KeyedLoad {
  private final Destination destination;
  private final MergePlan plan;
  private final MergeTarget target;
  private final Changes changes;
  private final Merge merge;
  private final Summary summary = new Summary();
  private Runnable preCommitCheck;
  private String nextOffset;
  private volatile boolean landedBefore;
  private boolean closed;

  MergeLoad(Destination destination, MergePlan plan, MergeTarget target) {
    this.destination = destination;
    this.plan = plan;
    this.target = target;
    changes = new Changes(plan);
    merge = new Merge(changes, target, StagedLoad.BUDGET);
  }

  @Override
  public String describe() {
    return destination.describe();
  }

  @Override
  public List<String> getFieldNames() {
    return plan.fields();
  }

  @Override
  public List<String> getKeyNames() {
    return plan.keyNames();
  }

  @Override
  public List<String> getComparableFields() {
    return plan.getComparableFields();
  }

  @Override
  public List<String> getLocalTimeSensitiveKeys() {
    return plan.getLocalTimeSensitiveKeys();
  }

  @Override
  public Consumer<Row> openKeySink(ValueRules rules, List<String> comparedFields) {
    return changes.newKeySink(rules, comparedFields);
  }

  @Override
  public OptionalLong getSourceKeyCount() {
    return changes.getSourceKeyCount();
  }

  @Override
  public void check() {
    target.check();
  }

  @Override
  public synchronized void begin(Runnable check) {
    preCommitCheck = check;
    landedBefore = !target.begin();
  }

  @Override
  public boolean isAlreadyCommitted() {
    return landedBefore;
  }

  @Override
  public synchronized Optional<String> loadOffset(
      Function<String, Optional<String>> findInvalidation, Consumer<String> reasonListener) {
    return merge.resume(findInvalidation, reasonListener);
  }

  @Override
  public synchronized void setNextOffset(String offset) {
    nextOffset = offset;
  }

  @Override
  public synchronized Optional<Predicate<Row>> findKeysToFetch(ValueRules rules) {
    if (closed) {
      throw LoadException.aborted();
    }
    try {
      return merge.missingKeys(rules);
    } catch (LoadException e) {
      rethrowUnlessLabelIsCommitted(e);
      return Optional.empty();
    }
  }

  /** A concurrent job that commits the same label invalidates this job's scan of the table. */
  private void rethrowUnlessLabelIsCommitted(LoadException failure) {
    Cleanup.attempt("check the label", () -> landedBefore = target.isCommittedByOtherJob());
    if (!landedBefore) {
      throw failure;
    }
  }

  @Override
  public RowSink openSink(ValueRules rules) {
    return RowSink.of(landedBefore ? row -> {} : changes.newSink(rules), () -> {});
  }

  @Override
  public synchronized void commit() {
    if (landedBefore) {
      summary.landedBefore();
      return;
    }
    preCommitCheck.run();
    try {
      merge.commit(nextOffset, summary);
    } catch (LoadException e) {
      rethrowUnlessLabelIsCommitted(e);
      summary.landedBefore();
    }
  }

  @Override
  public Summary getSummary() {
    return summary;
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      merge.close();
    } finally {
      destination.close();
    }
  }
}
