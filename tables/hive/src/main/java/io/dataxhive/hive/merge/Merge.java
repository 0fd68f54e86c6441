package io.dataxhive.hive.merge;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.util.Cleanup;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.formats.write.MemoryBudget;
import io.dataxhive.runtime.table.Summary;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies a job's changes to its table in one commit, and works them out anew after a rival's. */
public final class Merge implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Merge.class);

  private final Changes changes;
  private final MergePlan plan;
  private final MergeTarget target;
  private final MemoryBudget budget;

  /** Null unless the source can send only what has changed. */
  private CheckpointStore checkpoints;

  /** Null if the source sends everything. */
  private Checkpoint start;

  private StoredKeys stored;
  private Verdicts verdicts;

  public Merge(Changes changes, MergeTarget target, MemoryBudget budget) {
    this.changes = changes;
    this.plan = changes.plan;
    this.target = target;
    this.budget = budget;
  }

  /**
   * Returns the source offset that the table has committed, if it is still valid. The source then
   * need send only later changes. An invalid offset is deleted, as it might look valid again later.
   *
   * @param findInvalidation says why the source cannot resume from an offset
   * @param reasonListener is told why the result is empty
   */
  public Optional<String> resume(
      Function<String, Optional<String>> findInvalidation, Consumer<String> reasonListener) {
    TableSchema table = target.client.schema();
    checkpoints =
        new CheckpointStore(
            target.client.storage(),
            table.location(),
            plan.scope(),
            table.createTime() + plan.signature());
    Checkpoint saved = checkpoints.load().orElse(null);
    Optional<String> reason =
        saved == null
            ? Optional.of("the table has no watermark for this key and these columns")
            : findInvalidation.apply(saved.offset);
    if (!reason.isPresent() && !saved.isValidFor(target.list())) {
      reason = Optional.of("another writer has removed or replaced rows of the table");
    }
    if (reason.isPresent()) {
      checkpoints.clear();
      reasonListener.accept(reason.get());
      return Optional.empty();
    }
    start = saved;
    return Optional.of(saved.offset);
  }

  /** For a mirror that has the source's keys: tests rows of keys for those to fetch, if any. */
  public Optional<Predicate<Row>> missingKeys(ValueRules rules) {
    KeyFilter missing = decide().missing;
    if (missing == null && !changes.hasBadSourceKeys) {
      return Optional.empty();
    }
    verdicts = null;
    return Optional.of(changes.beginFetching(missing == null ? new KeyFilter(0) : missing, rules));
  }

  private Verdicts decide() {
    changes.requireWithinLimit();
    if (stored == null) {
      stored = new StoredKeys(changes, target.beginAttempt());
      if (start != null && !start.isValidFor(stored.files)) {
        throw LoadException.transientConflict(
            "Rows of %s were removed or replaced while this job read only the source's latest"
                + " changes. No rows were changed. Run the job again.",
            stored.files.table().name());
      }
      stored.scan();
    }
    if (verdicts == null) {
      boolean hasWriteIds = stored.files.table().kind() == TableKind.FULL_ACID;
      verdicts =
          new Verdicts(
              changes, stored, start != null && hasWriteIds ? start::coversWrite : writeId -> true);
    }
    return verdicts;
  }

  /** {@code nextOffset} is the source offset that the table then has, or null for none. */
  public void commit(String nextOffset, Summary summary) {
    boolean isFirstAttempt = true;
    while (!attempt(summary)) {
      isFirstAttempt = false;
      stored.close();
      stored = null;
      verdicts = null;
    }
    if (target.isCommittedByOtherJob()) {
      return;
    }
    summary.addChanges(
        verdicts.inserted, verdicts.updated, verdicts.deleted, verdicts.stale, verdicts.unchanged);
    // What a rival has changed in a mirror is for the next run to find.
    if (nextOffset != null && (isFirstAttempt || verdicts.missing == null)) {
      Cleanup.attempt(
          "record how far the table has followed its source (the next run reads more)",
          () ->
              target
                  .listAfterCommit()
                  .ifPresent(files -> checkpoints.save(Checkpoint.of(nextOffset, files))));
    }
  }

  private boolean attempt(Summary summary) {
    Verdicts decided = decide();
    if (plan.mirrors()
        && !plan.options.mayEmptyTable()
        && decided.deleted > 0
        && changes.getSourceKeyCount().orElse(changes.records()) == 0) {
      throw LoadException.conflict(
          "The source has no rows, so the mirror would empty %s. If that is meant, set \"minRows\""
              + " to 0.",
          decided.files.table().name());
    }
    checkRetainedRows(decided);
    return target.commit(
        decided.files,
        decided.byPartition(),
        new ChangeWriter(plan, decided.files, budget),
        summary);
  }

  /** Each unreadable key is a bad row within errorLimit, and accounts for one retained row. */
  private void checkRetainedRows(Verdicts decided) {
    if (decided.retained > changes.getUnreadableKeyCount()) {
      throw new LoadException(
          LoadException.Kind.BAD_ROW,
          String.format(
              Locale.ROOT,
              "%d rows of %s have no readable key in the source, and %d source keys are unreadable,"
                  + " so the mirror cannot tell which rows to delete. Correct the cause of those"
                  + " bad rows.",
              decided.retained,
              decided.files.table().name(),
              changes.getUnreadableKeyCount()),
          null);
    }
    if (decided.retained > 0) {
      LOG.warn(
          "{} rows of {} are not deleted, as they may be those whose source keys are unreadable",
          decided.retained,
          decided.files.table().name());
    }
  }

  @Override
  public void close() {
    changes.close();
    if (stored != null) {
      stored.close();
    }
    target.close();
  }
}
