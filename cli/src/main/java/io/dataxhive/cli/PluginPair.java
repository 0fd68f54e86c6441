package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.ReadOptions;
import io.dataxhive.api.source.Source;
import io.dataxhive.hdfs.HdfsCatalog;
import io.dataxhive.hive.catalog.HiveCatalog;
import io.dataxhive.hive.read.HiveSource;
import io.dataxhive.hive.streaming.StreamingLoad;
import io.dataxhive.jdbc.JdbcSource;
import io.dataxhive.runtime.JobPlugins;
import io.dataxhive.runtime.table.Catalog;
import io.dataxhive.runtime.table.TargetOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One item of job.content. */
final class PluginPair implements JobPlugins {
  private final String readerName;
  private final String writerName;
  private final Options reader;
  private final Options writer;

  PluginPair(Object pair) {
    readerName = String.valueOf(JobDefinition.getValue(pair, "reader.name"));
    writerName = String.valueOf(JobDefinition.getValue(pair, "writer.name"));
    reader = getParameter(pair, "reader");
    writer = getParameter(pair, "writer");
    if (!readerName.matches("jdbcreader|hivereader")) {
      throw LoadException.badJob(
          "The reader is \"%s\", but this command has only jdbcreader and hivereader. %s",
          readerName,
          readerName.matches("mysqlreader|postgresqlreader")
              ? "Change the name to jdbcreader, which takes the same block."
              : "Run this job with datax.py.");
    }
    if (!writerName.matches("hivewriter|hdfswriter")) {
      throw LoadException.badJob(
          "The writer is \"%s\", but this command has only hivewriter and hdfswriter. Run this job"
              + " with datax.py.",
          writerName);
    }
    Object transformers = JobDefinition.getValue(pair, "transformer");
    if (transformers != null && !transformers.equals(List.of())) {
      throw LoadException.badJob(
          "A transformer needs DataX. Run this job with datax.py, or compute the values in the"
              + " reader's \"column\".");
    }
  }

  private static Options getParameter(Object pair, String plugin) {
    if (JobDefinition.getValue(pair, plugin + ".parameter") instanceof Map<?, ?> parameter) {
      return new Options(parameter);
    }
    throw LoadException.badJob(
        "An item of job.content has no %s with a \"name\" and a \"parameter\" object. Add one.",
        plugin);
  }

  Options getWriterOptions() {
    return writer;
  }

  @Override
  public Optional<Source> openSource() {
    return Optional.of(
        readerName.equals("jdbcreader")
            ? new JdbcSource(reader, writer)
            : new HiveSource(new ReadOptions(reader)));
  }

  @Override
  public Catalog openCatalog(TargetOptions options) {
    return writerName.equals("hivewriter")
        ? new HiveCatalog(options, StreamingLoad::new)
        : new HdfsCatalog(options);
  }
}
