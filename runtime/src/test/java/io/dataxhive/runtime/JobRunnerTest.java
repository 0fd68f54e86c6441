package io.dataxhive.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.JobSettings;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.source.Source;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.Load;
import io.dataxhive.runtime.table.RowSink;
import io.dataxhive.runtime.table.Summary;
import io.dataxhive.runtime.table.TargetOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The report of a job whose catalog fails on request. */
class JobRunnerTest {
  private final Map<String, Object> writer =
      new HashMap<>(Map.of("table", "orders", "writeMode", "append"));
  private final Summary summary = new Summary();
  private Runnable onCommit = () -> {};

  @TempDir Path directory;

  private JobRunner planJob() {
    Map<String, Object> jobFile =
        Map.of("job.content", List.of(Map.of("writer", Map.of("parameter", writer))));
    JobRunner runner = new JobRunner(new Options(writer), new JobSettings(jobFile::get), false);
    runner.plan(new FakePlugins());
    return runner;
  }

  private JobReport runFailingCommit(LoadException failure, boolean isPartlyCommitted) {
    onCommit =
        () -> {
          if (isPartlyCommitted) {
            summary.add(List.of(), List.of());
          }
          throw failure;
        };
    JobRunner runner = planJob();
    try (runner) {
      runner.begin();
      assertThatThrownBy(runner::commit).isSameAs(failure);
    }
    return runner.getReport();
  }

  @ParameterizedTest
  @CsvSource({
    "append, CLUSTER, false, true",
    "append, CLUSTER, true, false",
    "append, UNKNOWN_OUTCOME, false, false",
    "overwrite, UNKNOWN_OUTCOME, false, true",
    "overwrite, CLUSTER, true, true",
    "overwrite, CONFLICT, false, false",
    "overwrite, BAD_ROW, false, false"
  })
  void isRetryableOnlyIfRerunCannotDuplicateRows(
      String mode, LoadException.Kind kind, boolean isPartlyCommitted, boolean expected) {
    writer.put("writeMode", mode);
    JobReport report = runFailingCommit(new LoadException(kind, "failed", null), isPartlyCommitted);
    assertThat(report.isRetryable()).isEqualTo(expected);
    assertThat(report.isInvalidJob()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "append, commit, streaming, false",
    "overwrite, preSql, INSERT INTO log VALUES (1), false",
    "overwrite, postSql, INSERT INTO log VALUES (1), true"
  })
  void isNotRetryableAfterSideEffects(
      String mode, String option, String value, boolean isPartlyCommitted) {
    writer.putAll(Map.of("writeMode", mode, "jdbcUrl", "given", option, value));
    LoadException failure = new LoadException(LoadException.Kind.CLUSTER, "failed", null);
    assertThat(runFailingCommit(failure, isPartlyCommitted).isRetryable()).isFalse();
  }

  @Test
  void replacesPreviousReportWhenJobStarts() throws IOException {
    Path file = Files.writeString(directory.resolve("report.json"), "succeeded");
    writer.put("reportFile", file.toString());
    try (JobRunner runner = planJob()) {
      runner.begin();
      assertThat(file).content().contains("\"running\"").doesNotContain("succeeded");
    }
    assertThat(file).content().contains("\"status\" : \"failed\"", "before its commit");
    assertThat(directory.toFile().list()).containsExactly("report.json");
  }

  @Test
  void escapesLabelsOfMetrics() {
    Path file = directory.resolve("new/shop.prom");
    writer.put("metricsFile", file.toString());
    onCommit = () -> summary.addChanges(5, 2, 1, 0, 9);
    try (JobRunner runner = planJob()) {
      runner.begin();
      runner.commit();
    }
    String labels = "{name=\"shop\",source=\"a\\\"b\\\\c\\n\",target=\"ods.orders\"} ";
    assertThat(file)
        .content()
        .contains(
            "# TYPE datax_hive_job_success gauge\ndatax_hive_job_success{name=\"shop\"} 1\n",
            "datax_hive_table_rows" + labels + "7\n",
            "datax_hive_table_inserted" + labels + "5\n",
            "datax_hive_table_updated" + labels + "2\n",
            "datax_hive_table_deleted" + labels + "1\n",
            "datax_hive_table_unchanged" + labels + "9\n");
  }

  @Test
  void rejectsUnusableReportFileBeforeLoading() {
    writer.put("reportFile", directory.toString());
    assertThatThrownBy(this::planJob).hasMessageContaining("cannot be written");
    writer.put("reportFile", "same");
    writer.put("badRowsFile", "same");
    assertThatThrownBy(this::planJob).hasMessageContaining("a file of its own");
  }

  private final class FakePlugins implements JobPlugins, RecordInput, Load {
    @Override
    public Optional<Source> openSource() {
      return Optional.empty();
    }

    @Override
    public Optional<RecordInput> getRecordInput() {
      return Optional.of(this);
    }

    @Override
    public Catalog openCatalog(TargetOptions options) {
      return table -> this;
    }

    @Override
    public String getReaderName() {
      return "a\"b\\c\n";
    }

    @Override
    public Optional<String> describeTransformers() {
      return Optional.empty();
    }

    @Override
    public boolean preservesColumnCount() {
      return true;
    }

    @Override
    public void requireColumnOrder(List<String> fields) {}

    @Override
    public void requireColumnCount(List<String> fields) {}

    @Override
    public String describe() {
      return "ods.orders";
    }

    @Override
    public List<String> getFieldNames() {
      return List.of("id");
    }

    @Override
    public void check() {}

    @Override
    public void begin(Runnable preCommitCheck) {}

    @Override
    public RowSink openSink(ValueRules rules) {
      throw new AssertionError("These jobs have no tasks");
    }

    @Override
    public void commit() {
      onCommit.run();
    }

    @Override
    public Summary getSummary() {
      return summary;
    }

    @Override
    public void close() {}
  }
}
