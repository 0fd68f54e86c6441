package io.dataxhive.hive.metastore;

import io.dataxhive.api.TableName;
import java.util.Arrays;
import java.util.Collections;
import java.util.StringJoiner;
import org.apache.hadoop.hive.common.ValidTxnList;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import org.apache.hadoop.hive.metastore.txn.TxnUtils;

/** Which writes to a transactional table had committed at one moment. */
public final class Snapshot {
  private final ValidTxnList transactions;
  private final ValidWriteIdList writes;

  public Snapshot(ValidTxnList transactions, ValidWriteIdList writes) {
    this.transactions = transactions;
    this.writes = writes;
  }

  public static Snapshot take(Metastore metastore, TableName table) {
    return metastore.call(
        "read the transactions of " + table,
        client -> {
          ValidTxnList transactions = client.getValidTxns();
          return new Snapshot(
              transactions,
              TxnUtils.createValidReaderWriteIdList(
                  client
                      .getValidWriteIds(
                          Collections.singletonList(table.toString()), withoutRanges(transactions))
                      .get(0)));
        });
  }

  /** Our library would shorten five transactions in a row to "1-5", which Hive 3 cannot parse. */
  private static String withoutRanges(ValidTxnList list) {
    StringJoiner open = new StringJoiner(",");
    StringJoiner aborted = new StringJoiner(",");
    for (long transaction : list.getInvalidTransactions()) {
      (list.isTxnAborted(transaction) ? aborted : open).add(Long.toString(transaction));
    }
    long minOpen = list.getMinOpenTxn() == null ? Long.MAX_VALUE : list.getMinOpenTxn();
    return list.getHighWatermark() + ":" + minOpen + ":" + open + ":" + aborted;
  }

  public boolean isTransactionCommitted(long transaction) {
    return transactions.isTxnValid(transaction);
  }

  public boolean isTransactionAborted(long transaction) {
    return transactions.isTxnAborted(transaction);
  }

  public boolean isAnyCommitted(long firstWrite, long lastWrite) {
    return writes.isWriteIdRangeValid(firstWrite, lastWrite) != ValidWriteIdList.RangeResponse.NONE;
  }

  public boolean isCommitted(long write) {
    return writes.isWriteIdValid(write);
  }

  /** Whether a later write had begun. */
  public boolean knowsWriteAbove(long write) {
    return writes.getHighWatermark() > write;
  }

  /** The last write that had begun. */
  public long highWatermark() {
    return writes.getHighWatermark();
  }

  /** Those up to the high watermark. */
  public long[] openWrites() {
    return Arrays.stream(writes.getInvalidWriteIds()).filter(write -> !isAborted(write)).toArray();
  }

  /** The first write that had not ended. */
  long minOpenWriteId() {
    return writes.getMinOpenWriteId() == null ? highWatermark() + 1 : writes.getMinOpenWriteId();
  }

  public boolean hasOpenWriteBelow(long write) {
    return writes.getMinOpenWriteId() != null && writes.getMinOpenWriteId() < write;
  }

  /** Whether every write up to this one had committed or been aborted. */
  public boolean haveAllEndedUpTo(long write) {
    return writes.isValidBase(write);
  }

  public boolean isAborted(long write) {
    return writes.isWriteIdAborted(write);
  }

  public boolean hasEnded(long write) {
    return isCommitted(write) || isAborted(write);
  }

  String writeIds() {
    return writes.writeToString();
  }
}
