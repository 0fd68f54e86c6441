package io.dataxhive.hive.streaming;

import io.dataxhive.formats.convert.BadRowException;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.write.DataFile;
import io.dataxhive.formats.write.MemoryBudget;
import io.dataxhive.formats.write.RowWriter;
import io.dataxhive.hive.acid.AcidCommit;
import io.dataxhive.hive.acid.AcidTable;
import io.dataxhive.runtime.table.Summary;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hive.streaming.RecordWriter;
import org.apache.hive.streaming.StreamingConnection;

/** The connection's record writer: core's converters and encoder, with one delta a transaction. */
final class DeltaWriter implements RecordWriter {
  private final AcidTable table;

  private final ValueRules rules;
  private final MemoryBudget budget;
  private final Summary summary;

  private long writeId;
  private AcidCommit commit;
  private RowWriter writer;
  private List<DataFile> files = Collections.emptyList();
  private Row offered;
  private BadRowException refusal;

  DeltaWriter(AcidTable table, ValueRules rules, MemoryBudget budget, Summary summary) {
    this.table = table;

    this.rules = rules;
    this.budget = budget;
    this.summary = summary;
  }

  @Override
  public void init(StreamingConnection connection, long firstWriteId, long lastWriteId) {
    writeId = firstWriteId;
  }

  /**
   * The connection's own heartbeat dies at its first beat, and it records its partitions only after
   * the files are in them. So core does both for its transaction.
   */
  void adopt(String agent) {
    commit = AcidCommit.adopt(table, agent, writeId);
    writer = new RowWriter(table.plan().rowLayout(), rules, commit.startWriting(), 0, budget);
  }

  /** Names the row that the next write stands for. */
  void offer(Row row) {
    offered = row;
    refusal = null;
  }

  @Override
  public void write(long writeId, byte[] token) {
    try {
      writer.write(offered);
    } catch (BadRowException e) {
      // Thrown through the connection, it would abort the transaction.
      refusal = e;
    }
  }

  @Override
  public void write(long writeId, InputStream token) {
    write(writeId, (byte[]) null);
  }

  void throwIfRefused() {
    if (refusal != null) {
      throw refusal;
    }
  }

  /** The connection calls this just before it commits. */
  @Override
  public void flush() {
    files = writer.finish();

    try {
      commit.beforeCommit(files);
    } catch (RuntimeException e) {
      commit.close();
      throw e;
    }
  }

  @Override
  public Set<String> getPartitions() {
    return files.stream().map(file -> file.partition().path()).collect(Collectors.toSet());
  }

  void committed() {
    commit.afterCommit();
    summary.add(DataFile.partitionsOf(files), files);
    summary.addWriteId(writeId);
    close();
  }

  @Override
  public void close() {
    if (writer != null) {
      writer.abandon();
    }
    if (commit != null) {
      commit.close();
    }
    commit = null;
    writer = null;
  }
}
