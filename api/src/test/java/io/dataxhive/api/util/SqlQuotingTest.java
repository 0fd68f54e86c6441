package io.dataxhive.api.util;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.api.TableName;
import org.junit.jupiter.api.Test;

/** PipelineSetupTest also has a real Hive read random strings back. */
class SqlQuotingTest {
  @Test
  void aBacktickCannotEndAName() {
    assertThat(SqlQuoting.table(new TableName("a.b", "c`d"))).isEqualTo("`a.b`.`c``d`");
  }

  @Test
  void aStringCannotEndEarlyOrHoldAVariable() {
    assertThat(SqlQuoting.hiveString("it's \\")).isEqualTo("'it\\'s \\\\'");
    assertThat(SqlQuoting.hiveString("/data/${env:HOME}")).isEqualTo("'/data/$\\{env:HOME}'");
  }

  @Test
  void wildcardsAreNotEscapedBecauseHiveWouldKeepTheBackslash() {
    assertThat(SqlQuoting.hiveString("100%_")).isEqualTo("'100%_'");
  }
}
