package io.dataxhive.formats.orc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RowIdSetTest {
  @Property(seed = "1", tries = 50)
  void holdsExactlyWhatWasAdded(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<List<Long>> anyId =
        () ->
            List.of(
                random.nextLong(3),
                random.nextLong(2),
                (random.nextLong(4) << random.nextInt(14, 34)) + random.nextInt(3));
    RowIdSet set = new RowIdSet();
    RowIdSet.Cursor adding = set.cursor();
    Set<List<Long>> added = Stream.generate(anyId).limit(300).collect(Collectors.toSet());
    added.forEach(id -> adding.add(id.get(0), id.get(1).intValue(), id.get(2)));

    RowIdSet.Cursor asking = set.cursor();
    Stream.generate(anyId)
        .limit(1000)
        .forEach(
            id ->
                assertThat(asking.contains(id.get(0), id.get(1).intValue(), id.get(2)))
                    .isEqualTo(added.contains(id)));
  }
}
