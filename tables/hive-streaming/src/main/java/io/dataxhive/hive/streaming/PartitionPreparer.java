package io.dataxhive.hive.streaming;

import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.convert.Batches;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.RowConverter;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.schema.RowLayout;
import io.dataxhive.formats.write.PartitionRouter;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.hive.acid.AcidCommit;
import io.dataxhive.hive.acid.AcidTable;
import io.dataxhive.runtime.table.Summary;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Applies the write mode to each partition once, before any task writes to it. */
final class PartitionPreparer {
  private final AcidTable table;
  private final WritePlan plan;
  private final Summary summary;
  private final Set<PartitionName> prepared = new HashSet<>();

  /** One task's view of which partitions are ready. */
  interface RowCheck {
    /** Readies the row's partition, calling {@code commit} first if that needs a new write id. */
    void beforeRow(Row row, Runnable commit);
  }

  PartitionPreparer(AcidTable table, Summary summary) {
    this.table = table;
    this.plan = table.plan();
    this.summary = summary;
  }

  synchronized void prepare(PartitionName partition) {
    Set<PartitionName> only = Collections.singleton(partition);
    if (prepared.contains(partition)) {
      return;
    }
    table.requireNoConflict(only);
    if (plan.mode() == WriteMode.OVERWRITE) {
      try (AcidCommit truncate = AcidCommit.lock(table, partition, null)) {
        truncate.startWriting();
        truncate.commit(only, Collections.emptyList());
        summary.add(only, Collections.emptyList());
        summary.addReplaced(only);
        summary.addWriteId(truncate.writeId());
      }
    }
    prepared.add(partition);
  }

  RowCheck newRowCheck(ValueRules rules) {
    RowLayout layout = plan.rowLayout();
    if (plan.mode() == WriteMode.APPEND) {
      return (row, commit) -> {};
    }
    PartitionRouter<PartitionName> router = new PartitionRouter<>(layout, rules, name -> name);
    RowConverter converter = new RowConverter(layout, layout.columns(), rules, plan.format());
    VectorizedRowBatch trial = Batches.create(converter.schema(), 1);
    PartitionName staticPartition = plan.staticPartition().orElse(null);
    Set<PartitionName> seen = new HashSet<>();
    return (row, commit) -> {
      PartitionName partition = staticPartition != null ? staticPartition : router.route(row);
      if (!seen.contains(partition)) {
        // A bad row must not empty its partition.
        trial.reset();
        converter.append(row, trial);
        if (plan.mode() == WriteMode.OVERWRITE) {
          // The empty base hides all lower write ids, and so it would the open transaction's.
          commit.run();
        }
        prepare(partition);
        seen.add(partition);
      }
    };
  }
}
