package io.dataxhive.hive.streaming;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.CommitPace;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.PartitionName;
import io.dataxhive.formats.write.MemoryBudget;
import io.dataxhive.hive.acid.AcidTable;
import io.dataxhive.hive.load.HiveDestination;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.RowSink;
import io.dataxhive.runtime.table.Summary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** A load whose sinks each commit as they go, so that rows can be read while the job runs. */
public final class StreamingLoad implements Load {
  private final AcidTable table;
  private final HiveDestination destination;
  private final CommitPace pace;
  private final PartitionPreparer preparer;
  private final Summary summary = new Summary();
  private final MemoryBudget budget = MemoryBudget.ofMachine();
  private final List<StreamingSink> sinks = new ArrayList<>();
  private Runnable preCommitCheck;
  private boolean closed;

  /** Takes charge of the destination, and so closes it if it is refused. */
  public StreamingLoad(HiveDestination destination, CommitPace pace) {
    try {
      table = destination.openForStreaming();
    } catch (RuntimeException e) {
      destination.close();
      throw e;
    }
    this.destination = destination;
    this.pace = pace;
    this.preparer = new PartitionPreparer(table, summary);
  }

  @Override
  public boolean flushesOnTimer() {
    return true;
  }

  @Override
  public String describe() {
    return destination.describe();
  }

  @Override
  public List<String> getFieldNames() {
    return table.plan().rowLayout().fields();
  }

  @Override
  public void check() {
    table.requireNoConflict();
    table.requireWritable();
  }

  @Override
  public synchronized void begin(Runnable preCommitCheck) {
    this.preCommitCheck = preCommitCheck;
    table.recovery().cleanUpAfterDeadJobs();
    // An overwrite removes nothing until it has a good row, or has ended with none at all.
    if (table.plan().mode() == WriteMode.NON_CONFLICT) {
      table.plan().staticPartition().ifPresent(preparer::prepare);
    }
  }

  @Override
  public synchronized RowSink openSink(ValueRules rules) {
    if (closed) {
      throw LoadException.aborted();
    }
    DeltaWriter deltas = new DeltaWriter(table, rules, budget, summary);
    StreamingSink sink =
        new StreamingSink(
            new HiveConnection(table, deltas), preparer.newRowCheck(rules), pace, preCommitCheck);
    sinks.add(sink);
    return sink;
  }

  @Override
  public void commit() {
    // The sinks have committed their rows. A static partition exists even if there were none.
    Set<PartitionName> named = table.plan().partitionsChangedBy(Collections.emptyList());
    named.forEach(preparer::prepare);
    table.partitions().register(named);
    summary.add(named, Collections.emptyList());
  }

  @Override
  public Summary getSummary() {
    return summary;
  }

  @Override
  public synchronized void close() {
    closed = true;
    sinks.forEach(StreamingSink::close);
    table.close();
    destination.close();
  }
}
