package io.dataxhive.jdbcreader;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.source.SourceSchema;
import io.dataxhive.datax.host.DirectRead;
import io.dataxhive.datax.host.JobFile;
import io.dataxhive.datax.host.Phase;
import io.dataxhive.datax.host.RecordMaker;
import io.dataxhive.datax.host.RowLossGuard;
import io.dataxhive.datax.host.TaskHost;
import io.dataxhive.jdbc.JdbcSource;
import io.dataxhive.jdbc.MultiShardScan;
import io.dataxhive.jdbc.Shard;
import io.dataxhive.jdbc.SourceChannel;
import io.dataxhive.jdbc.SourceOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The DataX plugin that reads a database, with every value as it is stored. */
public final class JdbcReader extends Reader {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcReader.class);
  private static final String SCAN_KEY = "scanId";

  /** The job and its tasks run in one JVM. This also keeps the password out of the tasks' keys. */
  private static final Map<String, SharedScan> SCANS = new ConcurrentHashMap<>();

  private static void run(Runnable phase) {
    Phase.run(phase, failure -> "The source was not changed.");
  }

  /** What one or more tasks read together. */
  private static final class SharedScan {
    final SourceOptions options;
    final MultiShardScan scan;
    final int channels;
    final RowLossGuard guard;

    SharedScan(SourceOptions options, List<Shard> shards, int channels, RowLossGuard guard) {
      this.options = options;
      this.scan = new MultiShardScan(options, shards);
      this.channels = channels;
      this.guard = guard;
    }
  }

  /** Checks the job's keys, and cuts the work into tasks. */
  public static final class Job extends Reader.Job {
    private final List<String> scanIds = new ArrayList<>();
    private SourceOptions options;
    private JobFile job;
    private RowLossGuard guard;

    @Override
    public void init() {
      run(
          () -> {
            job = JobFile.selectPairOfReader(this);
            guard = new RowLossGuard(job);
            // Our writers validate this block themselves, and put a failure into their report.
            if (!job.hasOwnWriter()) {
              options =
                  JdbcSource.parseOptions(
                      getReaderOptions(), new Options(job.getWriterParameter()));
              if (options.hasTablePatterns()) {
                throw LoadException.badJob(
                    "The option \"tables\" needs the writer hivewriter, and no transformer. For one"
                        + " table, use \"table\".");
              }
              // A stock writer's preSql may empty its table as early as its own init, which is
              // next.
              options.checkReplicas();
            }
          });
    }

    private Options getReaderOptions() {
      return new Options((Map<?, ?>) getPluginJobConf().get(""));
    }

    /** Parses the block unless {@link #init} has. */
    private void parseOptions() {
      if (options == null) {
        run(
            () ->
                options =
                    new SourceOptions(getReaderOptions(), new Options(job.getWriterParameter())));
      }
    }

    @Override
    public void preCheck() {
      init();
      parseOptions();
      run(
          () -> {
            try (SourceChannel channel = new SourceChannel(options)) {
              for (Shard shard : options.shards()) {
                SourceSchema schema =
                    new MultiShardScan(options, Collections.singletonList(shard)).describe(channel);
                LOG.info("Checked {}. It has the columns {}", shard, schema.names());
              }
            }
          });
    }

    /**
     * Tasks that share a scan take work as they need it. But a database's writer may pair each of
     * its own tables with one task, so shards keep a task each wherever they do in stock.
     */
    @Override
    public List<Configuration> split(int channels) {
      parseOptions();
      List<Shard> shards = options.shards();
      boolean ownWriter = job.hasOwnWriter();
      if (options.splitsTables() && (ownWriter || shards.size() < channels)) {
        return tasks(shards, channels);
      }
      if (ownWriter) {
        return tasks(shards, Math.min(channels, shards.size()));
      }
      List<Configuration> tasks = new ArrayList<>();
      shards.forEach(shard -> tasks.addAll(tasks(Collections.singletonList(shard), 1)));
      return tasks;
    }

    private List<Configuration> tasks(List<Shard> shards, int count) {
      String id = UUID.randomUUID().toString();
      scanIds.add(id);
      guard.addExpectedTasks(count);
      SCANS.put(id, new SharedScan(options, shards, count, guard));
      return Stream.generate(
              () -> Configuration.from(Collections.<String, Object>singletonMap(SCAN_KEY, id)))
          .limit(count)
          .collect(Collectors.toList());
    }

    @Override
    public void post() {
      run(guard::requireNoDroppedRows);
    }

    @Override
    public void destroy() {
      guard.logDroppedRows();
      scanIds.forEach(id -> SCANS.remove(id).scan.cancel());
    }
  }

  /** Sends rows as records, unless the writer reads them itself. */
  public static final class Task extends Reader.Task {
    @Override
    public void init() {}

    @Override
    public void startRead(RecordSender records) {
      run(
          () -> {
            TaskHost host = new TaskHost(getTaskPluginCollector());
            if (!DirectRead.isAgreed(host)) {
              SharedScan shared = SCANS.get(getPluginJobConf().getString(SCAN_KEY));
              shared.guard.registerTask(host);
              send(shared, records);
            }
          });
    }

    private void send(SharedScan shared, RecordSender records) {
      RecordMaker maker = new RecordMaker(records::createRecord);
      try (SourceChannel channel = new SourceChannel(shared.options)) {
        shared.scan.read(
            channel,
            shared.channels,
            row -> {
              Record record = maker.of(row);
              if (maker.problem() == null) {
                records.sendToWriter(record);
              } else {
                getTaskPluginCollector().collectDirtyRecord(record, null, maker.problem());
              }
            });
      }
      if (maker.zeroDates() > 0) {
        LOG.info("This task sent {} zero dates as NULL", maker.zeroDates());
      }
    }

    @Override
    public void destroy() {}
  }
}
