package io.dataxhive.hive.load;

import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.MemoryBudget;
import io.dataxhive.formats.write.OutputFileFactory;
import io.dataxhive.formats.write.RowWriter;
import io.dataxhive.hive.commit.Committer;
import io.dataxhive.hive.commit.Destination;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.RowSink;
import io.dataxhive.runtime.table.Summary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A load that lands whole: writers stage files side by side, and one commit publishes them. */
public final class StagedLoad implements Load {
  /** The tables that a job loads side by side share one heap. */
  static final MemoryBudget BUDGET = MemoryBudget.ofMachine();

  private final Destination destination;
  private final Committer committer;
  private final Summary summary = new Summary();
  private final Set<RowWriter> unfinished = new HashSet<>();
  private final List<DataFile> staged = new ArrayList<>();
  private int writers;
  private OutputFileFactory output;
  private Runnable preCommitCheck;
  private volatile boolean landedBefore;

  public StagedLoad(Destination destination) {
    this.destination = destination;
    this.committer = destination.newCommitter();
  }

  @Override
  public String describe() {
    return destination.describe();
  }

  @Override
  public List<String> getFieldNames() {
    return destination.plan().rowLayout().fields();
  }

  @Override
  public void check() {
    committer.checkData();
    committer.checkPermissions();
  }

  @Override
  public synchronized void begin(Runnable preCommitCheck) {
    this.preCommitCheck = preCommitCheck;
    output = committer.begin().orElse(null);
    landedBefore = output == null;
  }

  @Override
  public boolean isAlreadyCommitted() {
    return landedBefore;
  }

  @Override
  public synchronized RowSink openSink(ValueRules rules) {
    if (output == null) {
      return RowSink.of(row -> {}, () -> {});
    }
    if (!output.needsOneWriter()) {
      RowWriter writer = newWriter(rules);
      return RowSink.of(writer::write, () -> finished(writer, writer.finish()));
    }
    RowWriter shared = unfinished.isEmpty() ? newWriter(rules) : unfinished.iterator().next();
    return RowSink.of(
        row -> {
          synchronized (shared) {
            shared.write(row);
          }
        },
        () -> {});
  }

  private RowWriter newWriter(ValueRules rules) {
    RowWriter writer =
        new RowWriter(destination.plan().rowLayout(), rules, output, writers++, BUDGET);
    unfinished.add(writer);
    return writer;
  }

  private synchronized void finished(RowWriter writer, List<DataFile> files) {
    unfinished.remove(writer);
    staged.addAll(files);
  }

  @Override
  public synchronized void commit() {
    if (output == null) {
      summary.landedBefore();
      return;
    }
    if (output.needsOneWriter()) {
      new ArrayList<>(unfinished).forEach(shared -> finished(shared, shared.finish()));
    }
    if (!unfinished.isEmpty()) {
      throw new IllegalStateException(unfinished.size() + " writers have not finished");
    }
    preCommitCheck.run();
    committer.commit(staged, summary);
  }

  @Override
  public Summary getSummary() {
    return summary;
  }

  @Override
  public synchronized void close() {
    unfinished.forEach(RowWriter::abandon);
    try {
      committer.close();
    } finally {
      destination.close();
    }
  }
}
