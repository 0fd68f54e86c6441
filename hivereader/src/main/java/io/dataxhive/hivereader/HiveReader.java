package io.dataxhive.hivereader;

import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.ReadOptions;
import io.dataxhive.datax.host.DirectRead;
import io.dataxhive.datax.host.JobFile;
import io.dataxhive.datax.host.Phase;
import io.dataxhive.datax.host.RecordMaker;
import io.dataxhive.datax.host.RowLossGuard;
import io.dataxhive.datax.host.TaskHost;
import io.dataxhive.formats.hadoop.HadoopSecurityMode;
import io.dataxhive.hive.read.HiveScan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The DataX plugin that reads a Hive table from its files. */
public final class HiveReader extends Reader {
  private static final Logger LOG = LoggerFactory.getLogger(HiveReader.class);
  private static final String SCAN_KEY = "scanId";
  private static final String CHANNELS_KEY = "channels";

  /** The job and its tasks run in one JVM. */
  private static final Map<String, Job> JOBS = new ConcurrentHashMap<>();

  private static void run(Runnable phase) {
    Phase.run(phase, failure -> "The source was not changed.");
  }

  /** Checks the job against the table, and holds the scan that all tasks share. */
  public static final class Job extends Reader.Job {
    private final String id = UUID.randomUUID().toString();
    private HiveScan scan;
    private RowLossGuard guard;

    @Override
    public void init() {
      run(
          () -> {
            JobFile job = JobFile.selectPairOfReader(this);
            if (job.hasEarlierPair()) {
              HadoopSecurityMode.reset();
            }
            guard = new RowLossGuard(job);
            // Another writer may empty its own table first. Ours make this check themselves.
            if (!job.hasOwnWriter()) {
              use(scan -> LOG.info("The records hold: {}", scan.describe().names()));
            }
          });
    }

    @Override
    public void preCheck() {
      init();
      run(() -> use(HiveScan::check));
      destroy();
    }

    /** DataX does not call destroy after a failure in init. */
    private void use(Consumer<HiveScan> step) {
      try {
        step.accept(scan());
      } catch (RuntimeException e) {
        destroy();
        throw e;
      }
    }

    private synchronized HiveScan scan() {
      if (scan == null) {
        scan = new HiveScan(new ReadOptions(new Options((Map<?, ?>) getPluginJobConf().get(""))));
      }
      return scan;
    }

    /** Each task takes splits from the scan as it needs them. */
    @Override
    public List<Configuration> split(int channels) {
      JOBS.put(id, this);
      guard.addExpectedTasks(channels);
      Map<String, Object> task = new HashMap<>();
      task.put(SCAN_KEY, id);
      task.put(CHANNELS_KEY, channels);
      return Stream.generate(() -> Configuration.from(task))
          .limit(channels)
          .collect(Collectors.toList());
    }

    @Override
    public void post() {
      run(guard::requireNoDroppedRows);
    }

    @Override
    public synchronized void destroy() {
      JOBS.remove(id);
      guard.logDroppedRows();
      if (scan != null) {
        Phase.withPluginClasses(scan::close);
      }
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
              send(host, records);
            }
          });
    }

    private void send(TaskHost host, RecordSender records) {
      Job job = JOBS.get(getPluginJobConf().getString(SCAN_KEY));
      if (job == null) {
        throw LoadException.aborted();
      }
      job.guard.registerTask(host);
      RecordMaker maker = new RecordMaker(records::createRecord);
      job.scan()
          .read(
              Integer.parseInt(getPluginJobConf().getString(CHANNELS_KEY)),
              row -> records.sendToWriter(maker.of(row)));
    }

    @Override
    public void destroy() {}
  }
}
