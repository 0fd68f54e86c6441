package io.dataxhive.datax;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.plugin.TaskPluginCollector;
import com.alibaba.datax.common.spi.Writer;
import com.alibaba.datax.common.util.Configuration;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.TaskContext;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.ReadOptions;
import io.dataxhive.api.source.Source;
import io.dataxhive.datax.host.DirectRead;
import io.dataxhive.datax.host.JobFile;
import io.dataxhive.datax.host.Phase;
import io.dataxhive.datax.host.TaskHost;
import io.dataxhive.formats.hadoop.HadoopSecurityMode;
import io.dataxhive.hive.read.HiveSource;
import io.dataxhive.jdbc.JdbcSource;
import io.dataxhive.runtime.JobPlugins;
import io.dataxhive.runtime.JobRunner;
import io.dataxhive.runtime.RecordInput;
import io.dataxhive.runtime.TaskWriter;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.TargetOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Maps DataX's job lifecycle onto a {@link JobRunner}. Any end but {@link #post} aborts. */
public abstract class LoadJob extends Writer.Job {
  private static final String ID_OPTION = "loadId";
  private static final Logger LOG = LoggerFactory.getLogger(LoadJob.class);

  /** DataX's own messages from task to job do not work, but both run in one JVM. */
  private static final Map<String, LoadJob> RUNNING_JOBS = new ConcurrentHashMap<>();

  private final String id = UUID.randomUUID().toString();
  private JobRunner runner;
  private ThreadChoice threadChoice;
  private int taskCount;

  /** Null if the writer's tasks read the source themselves; see {@link DirectRead}. */
  private DataxRecordInput recordInput;

  /** See {@link JobPlugins#openCatalog}. */
  protected abstract Catalog openCatalog(TargetOptions options);

  /** Returns a pattern that replaces DataX's own for dates that go into text, or null. */
  protected String getDatePattern(Options options) {
    return null;
  }

  static LoadJob getJob(Configuration task) {
    LoadJob job = RUNNING_JOBS.get(task.getString(ID_OPTION));
    if (job == null) {
      throw LoadException.aborted();
    }
    return job;
  }

  private static Options toOptions(Configuration block) {
    return new Options((Map<?, ?>) block.get(""));
  }

  private void plan(boolean isDryRun) {
    JobFile file = JobFile.selectPairOfWriter(this);
    if (file.hasEarlierPair()) {
      HadoopSecurityMode.reset();
    }
    Options writer = toOptions(getPluginJobConf());
    runner = new JobRunner(writer, file.getSettings(), isDryRun);
    runner.plan(new Plugins(file, writer));
  }

  private final class Plugins implements JobPlugins {
    private final JobFile file;
    private final Options writer;

    Plugins(JobFile file, Options writer) {
      this.file = file;
      this.writer = writer;
    }

    @Override
    public Optional<Source> openSource() {
      if (DirectRead.JDBCREADER.equals(getPeerPluginName())) {
        return Optional.of(new JdbcSource(toOptions(getPeerPluginJobConf()), writer));
      }
      return DirectRead.HIVEREADER.equals(getPeerPluginName())
          ? Optional.of(new HiveSource(new ReadOptions(toOptions(getPeerPluginJobConf()))))
          : Optional.empty();
    }

    @Override
    public Optional<RecordInput> getRecordInput() {
      String datePattern = getDatePattern(writer);
      threadChoice =
          new ThreadChoice(writer, Runtime.getRuntime().availableProcessors(), LOG::info);
      if (!DirectRead.isOwnReader(getPeerPluginName()) || !file.getTransformers().isEmpty()) {
        recordInput =
            new DataxRecordInput(
                getPeerPluginName(), getPeerPluginJobConf(), writer, file, datePattern);
      }
      return Optional.ofNullable(recordInput);
    }

    @Override
    public Catalog openCatalog(TargetOptions options) {
      return LoadJob.this.openCatalog(options);
    }
  }

  private void runPhase(Runnable phase) {
    Phase.run(
        phase,
        failure ->
            runner == null ? "Nothing was changed." : runner.describeOutcome(failure, false));
  }

  @Override
  public final void preCheck() {
    runPhase(
        () -> {
          try {
            plan(true);
            runner.check();
          } finally {
            closeRunner();
          }
        });
  }

  @Override
  public final void init() {
    runPhase(
        () -> {
          try {
            plan(false);
          } catch (RuntimeException | Error e) {
            // DataX does not call destroy after this.
            closeRunner();
            throw e;
          }
        });
  }

  @Override
  public final void prepare() {
    runPhase(runner::begin);
  }

  @Override
  public final List<Configuration> split(int count) {
    taskCount = count;
    runner.setTaskCount(count);
    RUNNING_JOBS.put(id, this);
    Map<String, Object> task = new HashMap<>();
    task.put(ID_OPTION, id);
    if (recordInput == null) {
      task.put(DirectRead.KEY, true);
    }
    return Stream.generate(() -> Configuration.from(task))
        .limit(count)
        .collect(Collectors.toList());
  }

  final void runTask(TaskPluginCollector collector, RecordReceiver records) {
    Phase.run(
        () -> runner.runRecordingFailure(() -> writeRows(new TaskHost(collector), records)),
        failure -> runner.describeOutcome(failure, true));
  }

  private void writeRows(TaskHost host, RecordReceiver records) {
    TaskContext context = new DataxTaskContext(host, records);
    if (recordInput != null) {
      writeRecords(host, context, records);
    } else if (records.getFromReader() == null) {
      runner.runTask(context);
    } else {
      throw LoadException.badJob(
          "The installed reader and writer are not of one release of datax-hive. Run install.sh"
              + " again.");
    }
  }

  private void writeRecords(TaskHost host, TaskContext context, RecordReceiver records) {
    DataxRow row = recordInput.newRow(host, runner.getFieldCount());
    TaskWriter writer = runner.openRecordWriter(context, row);
    Consumer<Record> write =
        record -> {
          if (row.of(record).isBlankLine()) {
            writer.skipEmptyRow();
          } else {
            writer.writeRow();
          }
        };
    Optional<ChannelTap> tap = threadChoice.tap(records, Math.min(taskCount, host.channels()));
    if (tap.isPresent()) {
      tap.get().forEach(write);
    } else {
      for (Record record; (record = records.getFromReader()) != null; ) {
        write.accept(record);
      }
    }
    writer.finish();
  }

  @Override
  public final void post() {
    runPhase(runner::commit);
  }

  @Override
  public final void destroy() {
    runPhase(this::closeRunner);
  }

  private void closeRunner() {
    RUNNING_JOBS.remove(id);
    if (runner != null) {
      runner.close();
    }
  }
}
