package io.dataxhive.hive.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.api.TableName;
import io.dataxhive.api.options.KeyOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.TestRow;
import io.dataxhive.formats.TestTables;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.write.SpillFile;
import io.dataxhive.formats.write.WritePlan;
import io.dataxhive.runtime.table.ChangeSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.fs.Path;

class KeyGroupsTest {
  /** Enough entries that every shard goes to disk. */
  @Property(seed = "1", tries = 3, shrinking = ShrinkingMode.OFF)
  void eachKeyComesOnceWithAllOfItsEntries(@ForAll long seed) {
    Random random = new Random(seed);
    WritePlan write =
        TestTables.planner(Map.of())
            .forTable(TestTables.schema(new Path("/t"), TableKind.PLAIN, 1), "tester", Map.of());
    KeyOptions options =
        KeyOptions.of(new Options(Map.of("writeMode", "upsert", "primaryKey", "name")))
            .orElseThrow();
    RecordKeys reader =
        new RecordKeys(
            new MergePlan(
                new TableName("ods", "orders"), write, options, ChangeSource.UNKNOWN, List.of()),
            ValueRules.standard());
    Map<Long, Long> expected = new HashMap<>();
    Map<Long, Long> found = new HashMap<>();
    try (SpillFile file = new SpillFile()) {
      List<KeyShards> sources = List.of(new KeyShards(file), new KeyShards(file));
      for (int i = 0; i < 120_000; i++) {
        long key = random.nextInt(50_000);
        reader.readKey(TestRow.of(i, key + "-".repeat(200), "day"));
        sources.get(i % 2).add(KeyEntry.Kind.UPSERT, reader.current, key, i, 0);
        expected.merge(key, (long) i, Long::sum);
      }
      KeyGroups.forEach(
          sources,
          group ->
              found.put(
                  group.getFirst().number(0),
                  group.stream().mapToLong(entry -> entry.number(1)).sum()));
    }
    assertThat(found).isEqualTo(expected);
  }
}
