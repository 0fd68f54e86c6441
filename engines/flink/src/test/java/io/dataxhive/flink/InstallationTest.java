package io.dataxhive.flink;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class InstallationTest {
  @Test
  void anotherFlinkIsToldWhichOnesFit() {
    Installation.requireFit("1.20-vendor", "1.20.3");
    Installation.requireFit("2.0.0", "2.3.0");
    for (String other : new String[] {"1.19.3", "1.2.0", "3.0.0"}) {
      assertThatThrownBy(() -> Installation.requireFit(other, "1.20.3"))
          .hasMessageContaining("runs on Flink 1.20 and 2.x, but this is Flink " + other);
    }
    assertThatThrownBy(() -> Installation.requireFit("2.2.0", "1.20.3"))
        .hasMessageContaining("Replace it with datax-hive-flink2.");
  }
}
