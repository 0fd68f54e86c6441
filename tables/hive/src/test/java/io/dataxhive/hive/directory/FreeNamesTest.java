package io.dataxhive.hive.directory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreeNamesTest {

  /**
   * An overwrite by hdfswriter finds its old files by the prefix, and readers need the extension.
   */
  @ParameterizedTest
  @CsvSource({
    "000000_0, 000000_0_copy_7",
    "000000_0_copy_2.gz, 000000_0_copy_7.gz",
    "orders__a_b.snappy.parquet, orders__a_b_copy_7.snappy.parquet",
    "orders.txt__a_b, orders.txt__a_b_copy_7",
    "orders.2027.01__a_b_copy_1.gz, orders.2027.01__a_b_copy_7.gz"
  })
  void copyKeepsPrefixAndExtension(String name, String expected) {
    assertThat(FreeNames.copy(name, 7)).isEqualTo(expected);
  }
}
