package io.dataxhive.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.Options;
import io.dataxhive.api.options.WriteMode;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.hive.distributed.DistributedWrite;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** What the writers and the committer of one submitted job share. Making it checks the table. */
final class SinkPlan implements Serializable {
  private static final long serialVersionUID = 1L;

  static final String COMMIT_SECONDS = "commitSeconds";

  /** New for each submission, and the same across its failovers. */
  final String id = UUID.randomUUID().toString();

  final DistributedWrite write;
  final boolean checkpointed;
  final boolean labelled;
  final long commitMillis;

  /** Chosen here, as task managers may differ in theirs. */
  private final TimeZone zone;

  SinkPlan(Map<String, ?> given, List<String> columns, boolean checkpointed) {
    Map<String, Object> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(given);
    all.putIfAbsent("writeMode", "append");
    all.put("column", new ArrayList<>(columns));
    Options options = new Options(all);
    this.checkpointed = checkpointed;
    labelled = options.has("label");
    commitMillis = TimeUnit.SECONDS.toMillis(options.positive(COMMIT_SECONDS, 60));
    zone = options.timeZone().orElse(TimeZone.getDefault());
    if (checkpointed && (labelled || WriteMode.of(options) != WriteMode.APPEND)) {
      throw LoadException.badJob(
          "%s needs a job that commits once, but this one commits on checkpoints. Remove the key,"
              + " or set execution.runtime-mode to batch.",
          labelled ? "The key \"label\"" : "writeMode \"" + options.text("writeMode", null) + "\"");
    }
    write = checkpointed ? DistributedWrite.planCheckpointed(all, id) : DistributedWrite.plan(all);
  }

  ValueRules rules() {
    return new ValueRules(zone, UTF_8, Collections.emptyList());
  }
}
