package io.dataxhive.jdbc;

import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceSchema;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one shard, in ranges of its key if several channels take part. */
final class ShardScan {
  private static final Logger LOG = LoggerFactory.getLogger(ShardScan.class);

  final Shard shard;
  private final SourceOptions options;
  private final String action;

  /** Null until the first channel has come, and for a query. */
  private CatalogEntry table;

  private KeyRanges ranges;
  private String snapshot;
  private volatile boolean handedOut;

  /** What a row must meet beside "where": on the table's columns, and on those of the result. */
  private String storedFilter = "";

  private String resultFilter = "";

  private volatile BeginListener beginListener = database -> {};

  /** Runs at the start of each transaction that reads rows or keys of the shard. */
  interface BeginListener {
    void onBegin(SourceDatabase database) throws SQLException;
  }

  ShardScan(SourceOptions options, Shard shard) {
    this.options = options;
    this.shard = shard;
    this.action = "read " + shard;
  }

  synchronized SourceSchema describe(SourceChannel channel, boolean hasOtherShards) {
    SourceDatabase database = channel.connect(shard.endpoint);
    return database.fetch(
        action,
        unused -> {
          CatalogEntry entry = lookUp(database);
          List<SourceColumn> columns = database.describe(select(options.where).sql);
          columns.replaceAll(entry::complete);
          boolean showsInstants = columns.stream().anyMatch(SourceColumn::holdsInstants);
          return new SourceSchema(
                  entry.origin, entry.comment, columns, showsInstants ? offsets(database) : null)
              .ofTable(
                  entry.columnComments.keySet(),
                  entry.primaryKey,
                  entry.getUniqueKeys(),
                  hasOtherShards);
        });
  }

  synchronized CatalogEntry lookUp(SourceDatabase database) throws SQLException {
    if (table == null) {
      table = shard.query == null ? database.resolveTable(shard.table) : CatalogEntry.ofSql(null);
    }
    return table;
  }

  private String offsets(SourceDatabase database) {
    return options.zone == null
        ? database.zoneOffsets()
        : ShownZone.offsets(options.zone::offsetAt);
  }

  void setBeginListener(BeginListener listener) {
    beginListener = listener;
  }

  /** See {@link SourceDatabase#begin}. */
  void begin(SourceDatabase database, String sharedSnapshot) throws SQLException {
    database.begin(sharedSnapshot);
    beginListener.onBegin(database);
  }

  /** Before the first row is read. */
  synchronized void restrict(String condition, boolean isOnStoredColumns) {
    storedFilter = isOnStoredColumns ? condition : "";
    resultFilter = isOnStoredColumns ? "" : condition;
  }

  /** Whether each column of the result is the table's own of that name. */
  boolean listsNames() {
    return shard.query == null
        && Stream.of(options.columns.split(","))
            .allMatch(item -> item.trim().matches("\\*|`[^`]+`|\"[^\"]+\"|[\\p{L}\\w$]+"));
  }

  /** From FROM on, for all of the job's rows that meet a condition, which may be empty. */
  String from(boolean isOnStoredColumns, String condition) {
    return isOnStoredColumns
        ? "\nFROM " + table.sql + KeyRanges.where(KeyRanges.all(options.where, condition))
        : within(select(options.where), condition);
  }

  /** The same for a condition on the result's columns, without the rows that a watermark skips. */
  synchronized String fromRestricted(String condition) {
    return listsNames()
        ? from(true, KeyRanges.all(storedFilter, resultFilter, condition))
        : within(
            select(KeyRanges.all(options.where, storedFilter)),
            KeyRanges.all(resultFilter, condition));
  }

  /** Selects quoted columns of the result. {@code from} is the text of the query from FROM on. */
  Select selectColumns(String columns, String from) {
    return new Select("SELECT " + columns + from, listsNames() && table.isBaseTable ? from : null);
  }

  private static String within(Select rows, String condition) {
    return "\nFROM (" + rows.sql + "\n) datax_source" + KeyRanges.where(condition);
  }

  Select select(String condition) {
    if (shard.query != null) {
      return new Select(shard.query, null);
    }
    String from = "\nFROM " + table.sql + KeyRanges.where(condition);

    return new Select(
        "SELECT " + (table.selectList != null ? table.selectList : options.columns) + from,
        table.isBaseTable && listsNames() && !options.columns.contains("\"") ? from : null);
  }

  boolean hasMore() {
    return !handedOut;
  }

  void read(SourceChannel channel, int channels, SourceDatabase.RowsTaker taker) {
    SourceDatabase database = null;
    Select first = null;
    synchronized (this) {
      if (ranges == null) {
        database = channel.connect(shard.endpoint);
        first = startFirstTransaction(database, channels);
      }
    }
    // Outside the lock: a pooler may block this channel until one that needs the lock has finished.
    if (database == null) {
      if (handedOut) {
        return;
      }
      database = channel.connect(shard.endpoint);
      first = joinSnapshot(database);
    }
    readRanges(database, first, taker);
  }

  private void readRanges(SourceDatabase database, Select first, SourceDatabase.RowsTaker taker) {
    database.call(
        action,
        () -> {
          for (Select select = first; select != null; select = nextSelect(database)) {
            database.read(select, taker);
          }
          database.end();
        });
  }

  /** Returns the channel's first query, or null if no range is left. */
  private Select joinSnapshot(SourceDatabase database) {
    return database.fetch(
        action,
        unused -> {
          try {
            begin(database, snapshot);
          } catch (SQLException e) {
            // The exporting transaction stays open only until the last range is handed out.
            if (!handedOut) {
              throw e;
            }
          }
          return nextSelect(database);
        });
  }

  private Select startFirstTransaction(SourceDatabase database, int channels) {
    return database.fetch(
        action,
        unused -> {
          CatalogEntry entry = lookUp(database);
          List<String> key =
              channels > 1
                  ? entry.splitKey(options.splitPk, !options.stockForm)
                  : Collections.emptyList();
          if (channels > 1 && key.isEmpty() && options.splitPk != null) {
            LOG.info("One channel reads {}, as \"splitPk\" is no column that can split it", shard);
          }
          ranges =
              new KeyRanges(
                  entry,
                  key,
                  KeyRanges.all(options.where, storedFilter),
                  channels * options.splitFactor);
          begin(database, null);
          Select select = nextSelect(database);
          snapshot = handedOut ? null : database.exportSnapshot();
          return select;
        });
  }

  private synchronized Select nextSelect(SourceDatabase database) throws SQLException {
    if (handedOut) {
      return null;
    }
    Select select = select(ranges.next(database));
    handedOut = !ranges.hasNext();
    return resultFilter.isEmpty()
        ? select
        : new Select("SELECT *" + within(select, resultFilter), null);
  }
}
