package io.dataxhive.hive.distributed;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineOptionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"upsert", "DELETE", "mirror"})
  void rejectsModesByKey(String mode) {
    Map<String, String> job = Map.of("writeMode", mode, "primaryKey", "id");
    assertThatThrownBy(() -> EngineOptions.of(job, List.of()))
        .hasMessageContaining("only DataX's hivewriter");
  }
}
