package io.dataxhive.datax.host;

import com.alibaba.datax.common.plugin.AbstractJobPlugin;
import com.alibaba.datax.common.util.Configuration;
import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.JobSettings;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The job file, and the pair of reader and writer in job.content that DataX is running. DataX's
 * JobContainer gives a job plugin only "parameter" blocks: not the writer's name, the transformers
 * or the pair's index.
 */
public final class JobFile {
  private static final String CORE_PACKAGE = "com.alibaba.datax.core.util.container.";

  /** DataX runs the pairs sequentially, and reuses each plugin's class loader. */
  private static volatile JobFile current;

  private final Configuration file;
  private final int pairCount;
  private final int pairIndex;
  private final Map<?, ?> pair;

  private JobFile(Configuration file, List<Map<?, ?>> pairs, int pairIndex) {
    this.file = file;
    this.pairCount = pairs.size();
    this.pairIndex = pairIndex;
    this.pair = pairs.get(pairIndex);
  }

  /** Call once, in init or preCheck. The peer is not compared, as it is wrong in preCheck. */
  public static JobFile selectPairOfReader(AbstractJobPlugin reader) {
    return selectPair(
        pair -> matches(pair.get("reader"), reader.getPluginName(), reader.getPluginJobConf()));
  }

  /** Call once, in init or preCheck. */
  public static JobFile selectPairOfWriter(AbstractJobPlugin writer) {
    return selectPair(
        pair ->
            matches(pair.get("writer"), writer.getPluginName(), writer.getPluginJobConf())
                && matches(
                    pair.get("reader"), writer.getPeerPluginName(), writer.getPeerPluginJobConf()));
  }

  /** Pairs may have equal blocks, so the search starts after the previously selected pair. */
  private static JobFile selectPair(Predicate<Map<?, ?>> isMatch) {
    Configuration file = readBoundConfiguration();
    List<Map<?, ?>> pairs = objects(file.get("job.content")).collect(Collectors.toList());
    if (pairs.size() > 1) {
      requireMultiPairSupport(pairs.size());
    }
    int startIndex = current != null && current.file == file ? current.pairIndex + 1 : 0;
    for (int index = startIndex; index < pairs.size(); index++) {
      if (pairs.size() == 1 || isMatch.test(pairs.get(index))) {
        current = new JobFile(file, pairs, index);
        return current;
      }
    }
    throw LoadException.badJob(
        "The plugin's parameters match none of the %d pairs in job.content from index %d on. Put"
            + " each pair into a job file of its own.",
        pairs.size(), startIndex);
  }

  private static Configuration readBoundConfiguration() {
    try {
      Field field =
          Class.forName(CORE_PACKAGE + "LoadUtil").getDeclaredField("pluginRegisterCenter");
      field.setAccessible(true);
      if (field.get(null) instanceof Configuration) {
        return (Configuration) field.get(null);
      }
      throw new NoSuchFieldException("LoadUtil.pluginRegisterCenter contains no Configuration");
    } catch (ReflectiveOperationException e) {
      throw LoadException.cluster("read the job file from this DataX (use v202205 or later)", e);
    }
  }

  /** An Engine without this option runs only job.content[0], and exits with 0. */
  private static void requireMultiPairSupport(int pairCount) {
    try {
      Class.forName(CORE_PACKAGE + "CoreConstant")
          .getField("DATAX_JOB_SETTING_MULTIJOB_CONTINUEONERROR");
    } catch (ReflectiveOperationException e) {
      throw LoadException.badJob(
          "job.content has %d pairs of reader and writer, but this DataX runs only the first. Put"
              + " each pair into a job file of its own, or upgrade DataX.",
          pairCount);
    }
  }

  private static boolean matches(Object block, String name, Configuration parameter) {
    Map<?, ?> plugin = toMap(block);
    return String.valueOf(plugin.get("name")).equals(name)
        && normalize(plugin.get("parameter")).equals(normalize(parameter.get("")));
  }

  /** A plugin's block has been copied through JSON, which drops nulls, and may have "dryRun". */
  private static Object normalize(Object parameter) {
    Map<String, Object> copy = new LinkedHashMap<>();
    toMap(parameter).forEach((key, value) -> copy.put(key.toString(), value));
    copy.remove("dryRun");
    return Configuration.from(copy).get("");
  }

  /** Whether an earlier pair may have left static state in the plugin's class loader. */
  public boolean hasEarlierPair() {
    return pairIndex > 0;
  }

  public String getWriterName() {
    return String.valueOf(toMap(pair.get("writer")).get("name"));
  }

  /** In preCheck, JobContainer passes a reader its own block as getPeerPluginJobConf(). */
  public Map<?, ?> getWriterParameter() {
    return toMap(toMap(pair.get("writer")).get("parameter"));
  }

  /** Compares classes, as "install.sh --as" renames our hdfswriter and keeps the stock one. */
  public boolean hasOwnWriter() {
    return file.getString("plugin.writer." + getWriterName() + ".class", "")
        .matches("io\\.dataxhive\\.(hive|hdfs)writer\\..*");
  }

  public Transformers getTransformers() {
    return new Transformers(pair);
  }

  public JobSettings getSettings() {
    return new JobSettings(file::get);
  }

  /**
   * Sets errorLimit.record to 0 for DataX's scheduler, which reads it after split. With several
   * pairs this does nothing, as each JobContainer has a copy that a plugin cannot reach.
   */
  void setZeroErrorLimit() {
    if (pairCount == 1) {
      file.set("job.setting.errorLimit.record", 0);
    }
  }

  /** In a task's configuration, job.content has one item per task, all with the same plugins. */
  static Map<?, ?> getFirstPair(Configuration task) {
    return objects(task.get("job.content")).findFirst().orElse(Collections.emptyMap());
  }

  static Map<?, ?> toMap(Object value) {
    return value instanceof Map ? (Map<?, ?>) value : Collections.emptyMap();
  }

  static Stream<Map<?, ?>> objects(Object list) {
    return list instanceof List
        ? ((List<?>) list).stream().filter(Map.class::isInstance).map(item -> (Map<?, ?>) item)
        : Stream.empty();
  }
}
