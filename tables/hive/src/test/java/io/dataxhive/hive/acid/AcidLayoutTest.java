package io.dataxhive.hive.acid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AcidLayoutTest {
  @ParameterizedTest
  @CsvSource({
    "base_0000005, BASE 5 5 none",
    "base_0000005_v0000042, BASE 5 5 42",
    "base_-9223372036854775808, BASE -9223372036854775808 -9223372036854775808 none",
    "delta_0000003_0000003_0000, DELTA 3 3 none",
    "base_5, BASE 5 5 none",
    "base_5_v42, BASE 5 5 42",
    "base_5_v0, BASE 5 5 none",
    "base_00000000000000000000005, BASE 5 5 none",
    "base_9223372036854775807, BASE 9223372036854775807 9223372036854775807 none",
    "delta_3_3, DELTA 3 3 none",
    "delta_+3_3_-1, DELTA 3 3 none",
    "delete_delta_3_9_0_v42, DELETE_DELTA 3 9 42",
    "delta_0000003_0000009, DELTA 3 9 none",
    "delta_10000003_10000009_v0000042, DELTA 10000003 10000009 42",
    "delete_delta_0000003_0000003_0001, DELETE_DELTA 3 3 none"
  })
  void readsTheNamesThatHiveGives(String name, String expected) {
    AcidLayout.Directory directory = AcidLayout.parse(new Path("/t", name)).orElseThrow();
    OptionalLong transaction = directory.visibilityTransaction();

    assertThat(
            "%s %d %d %s"
                .formatted(
                    directory.type(),
                    directory.minWriteId(),
                    directory.maxWriteId(),
                    transaction.isPresent() ? transaction.getAsLong() : "none"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "000000_0",
        "dt=base_0000005",
        "delta_3_3_99999999999",
        "delta_20270102",
        "base_0000005.bak",
        "base_99999999999999999999"
      })
  void takesNoOtherNameForOne(String name) {
    assertThat(AcidLayout.parse(new Path("/t", name))).isEmpty();
  }

  @Test
  void writesTheNamesThatHiveReads() {
    assertThat(
            List.of(
                AcidLayout.deltaName(7),
                AcidLayout.baseName(7),
                AcidLayout.baseName(12_345_678, 42),
                AcidLayout.bucketFileName(3)))
        .containsExactly(
            "delta_0000007_0000007_0000", "base_0000007", "base_12345678_v0000042", "bucket_00003");
  }
}
