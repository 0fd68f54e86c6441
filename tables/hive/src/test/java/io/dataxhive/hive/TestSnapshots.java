package io.dataxhive.hive;

import io.dataxhive.hive.metastore.Snapshot;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.common.ValidReadTxnList;
import org.apache.hadoop.hive.common.ValidReaderWriteIdList;

/** Snapshots for tests that have no metastore. */
public final class TestSnapshots {
  private TestSnapshots() {}

  /**
   * One letter for each write id from 1 on: c for committed, a for aborted and o for open. The
   * transaction of write id N has the number N too.
   */
  public static Snapshot createSnapshot(String writes) {
    long[] invalid =
        LongStream.rangeClosed(1, writes.length())
            .filter(id -> writes.charAt((int) id - 1) != 'c')
            .toArray();
    BitSet aborted = new BitSet();
    IntStream.range(0, invalid.length)
        .filter(i -> writes.charAt((int) invalid[i] - 1) == 'a')
        .forEach(aborted::set);
    long firstOpen = writes.contains("o") ? writes.indexOf('o') + 1 : Long.MAX_VALUE;
    return new Snapshot(
        new ValidReadTxnList(invalid, aborted, writes.length(), firstOpen),
        new ValidReaderWriteIdList("ods.orders", invalid, aborted, writes.length(), firstOpen));
  }
}
