package io.dataxhive.hive.read;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ReadOptions;
import io.dataxhive.api.source.SourceColumn;
import io.dataxhive.api.source.SourceRow;
import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.api.util.Background;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.formats.schema.Column;
import io.dataxhive.formats.schema.ColumnDefinition;
import io.dataxhive.hive.metastore.Metastore;
import io.dataxhive.hive.metastore.ReadableTable;
import io.dataxhive.hive.metastore.ReleaseRules;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.TimeZone;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one table once, from one snapshot, on any number of channels. */
public final class HiveScan implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HiveScan.class);
  private static final long SMALLEST_SPLIT_BYTES = 4 << 20;
  private static final int SPLITS_PER_CHANNEL = 8;

  /** The libraries hold a whole stripe or row group, so channels take turns where those are big. */
  private static final int HEAP_PER_BUFFER_BYTE = 3;

  private final ReadOptions options;
  private final Cluster cluster;
  private final Storage storage;

  /** Every channel throws the first failure, as DataX reports only that of one task. */
  private final AtomicReference<RuntimeException> failure = new AtomicReference<>();

  private final AtomicBoolean zoneIsLogged = new AtomicBoolean();
  private volatile Metastore metastore;
  private volatile TableSnapshot snapshot;
  private Selection selection;
  private Deque<PartitionScan.Split> waiting;
  private int unfinished;

  /** Logs in, and connects only when it is first asked. */
  public HiveScan(ReadOptions options) {
    this.options = options;
    cluster = new Cluster(options.cluster());
    storage = new Storage(cluster);
  }

  /** Checks the job against the table, and holds no lock. */
  private synchronized Selection selection() {
    if (selection == null) {
      metastore = Metastore.connect(cluster, options.metastoreUris());
      selection = new Selection(new ReadableTable(metastore, options.name()), options);
      selection.partitions();
    }
    return selection;
  }

  public SourceSchema describe() {
    return new SourceSchema(
            options.name().toString(),
            selection().table.comment(),
            selection().columns.stream()
                .map(
                    column ->
                        SourceColumn.of(column.name(), column.hiveType())
                            .withComment(column.comment()))
                .collect(Collectors.toList()),
            null)
        .ofTable(
            selection().table.allColumns().stream()
                .map(ColumnDefinition::name)
                .collect(Collectors.toList()),
            Collections.emptyList(),
            false);
  }

  public List<String> partitionColumns() {
    return Column.names(selection().partitionColumns);
  }

  /** Takes the snapshot, unless another channel has. */
  private void begin(int channels) {
    requireNotCancelled();
    if (waiting != null) {
      return;
    }
    Selection planned = selection();
    snapshot = TableSnapshot.take(metastore, storage, options, planned);
    LongSummaryStatistics sizes =
        snapshot.partitions.stream()
            .flatMap(files -> files.dataFiles.stream())
            .mapToLong(file -> file.status().getLen())
            .summaryStatistics();
    long splitBytes =
        channels == 1
            ? Long.MAX_VALUE
            : Math.max(SMALLEST_SPLIT_BYTES, sizes.getSum() / channels / SPLITS_PER_CHANNEL);
    ReadRules rules = ReleaseRules.forReading(metastore, this::serverZone);
    long heap = Runtime.getRuntime().maxMemory();
    Semaphore buffers =
        new Semaphore((int) Math.min(Integer.MAX_VALUE, heap / HEAP_PER_BUFFER_BYTE >> 10), true);
    waiting = new ArrayDeque<>();
    for (PartitionFiles files : snapshot.partitions) {
      waiting.addAll(
          new PartitionScan(snapshot, files, storage, rules, buffers).splits(splitBytes));
    }
    unfinished = waiting.size();
    LOG.info(
        "The snapshot of {} has {} files of {} bytes in all, in {} splits",
        options.name(),
        sizes.getCount(),
        sizes.getSum(),
        unfinished);
  }

  private ZoneId serverZone() {
    // DataX replaces the JVM's default zone, but this property keeps the machine's.
    ZoneId zone =
        options
            .serverZone()
            .orElseGet(
                () -> TimeZone.getTimeZone(System.getProperty("user.timezone", "UTC")).toZoneId());
    if (!options.serverZone().isPresent() && !zoneIsLogged.getAndSet(true)) {
      LOG.warn(
          "Files of {} hold instants and name no time zone, so the job shows them in this machine's"
              + " zone, {}. If HiveServer2 runs in another, name that in the reader's"
              + " \"timeZone\".",
          options.name(),
          zone);
    }
    return zone;
  }

  /** For a dry run: takes the snapshot, and reads no row. */
  public synchronized void check() {
    begin(1);
    snapshot.close();
  }

  /**
   * Reads rows until none is left for this channel. The scan is whole once every call has returned.
   * If one call throws, the others soon do too.
   */
  public void read(int channels, Consumer<SourceRow> rows) {
    // Its thread starts with its first task.
    ExecutorService ownThread = Background.timer("decode");
    Executor decoding =
        2 * channels <= Runtime.getRuntime().availableProcessors() ? ownThread : Runnable::run;
    try {
      for (PartitionScan.Split split = next(channels, 0);
          split != null;
          split = next(channels, 1)) {
        split.read(
            decoding,
            batch -> {
              requireNotCancelled();
              batch.forEachRow(rows);
            });
      }
    } catch (RuntimeException | Error e) {
      fail(e);
      throw e;
    } finally {
      ownThread.shutdown();
    }
  }

  /** The lock ends with the last row, as the job's writer may need the same table. */
  private synchronized PartitionScan.Split next(int channels, int justFinished) {
    try {
      begin(channels);
    } catch (RuntimeException | Error e) {
      // Before the next channel gets in.
      fail(e);
      throw e;
    }
    unfinished -= justFinished;
    if (unfinished == 0) {
      snapshot.close();
    }
    return waiting.poll();
  }

  private void fail(Throwable cause) {
    failure.compareAndSet(
        null,
        cause instanceof RuntimeException
            ? (RuntimeException) cause
            : LoadException.cluster("read " + options.name(), cause));
  }

  private void requireNotCancelled() {
    RuntimeException cause = failure.get();
    if (cause != null) {
      throw cause;
    }
  }

  /** Any thread may call this, and channels that still read then fail. */
  @Override
  public void close() {
    fail(LoadException.aborted());
    if (snapshot != null) {
      snapshot.close();
    }
    if (metastore != null) {
      metastore.close();
    }
    cluster.close();
  }
}
