package io.dataxhive.hive.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CapabilitiesTest {
  private final List<String> requests = new ArrayList<>();

  private Capabilities knowing(String... settings) {
    return new Capabilities(
        "thrift://host:9083",
        setting -> requests.add(setting) && List.of(settings).contains(setting));
  }

  @Test
  void oneAbilityImpliesNoOtherAndEachIsAskedForOnce() {
    Capabilities server = knowing("hive.txn.stats.enabled");

    for (int time = 0; time < 2; time++) {
      assertThat(server.has(Capability.TRANSACTIONAL_STATISTICS)).isTrue();
      assertThat(server.has(Capability.EXCLUSIVE_WRITE_LOCK)).isFalse();
    }
    assertThat(requests).hasSize(2);
  }

  @Test
  void aCallThatTheServerLacksOverrulesItsSettingAndIsNotRepeated() {
    Capabilities server = knowing("hive.txn.stats.enabled");

    for (int time = 0; time < 2; time++) {
      assertThat(server.attempt(Capability.TRANSACTIONAL_STATISTICS, () -> !requests.add("call")))
          .isFalse();
    }
    assertThat(server.has(Capability.TRANSACTIONAL_STATISTICS)).isFalse();
    assertThat(requests).containsExactly("hive.txn.stats.enabled", "call");
  }

  @Test
  void anAbilityWithoutASettingIsFoundOutByItsCall() {
    Capabilities server = knowing();

    assertThat(server.attempt(Capability.PROCESSOR_CAPABILITIES, () -> requests.add("call")))
        .isTrue();
    assertThat(server.has(Capability.PROCESSOR_CAPABILITIES)).isTrue();
    assertThat(server.attempt(Capability.TRANSACTIONAL_STATISTICS, () -> requests.add("not made")))
        .isFalse();
    assertThat(requests).containsExactly("call", "hive.txn.stats.enabled");
  }
}
