package io.dataxhive.formats.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import org.junit.jupiter.api.Test;

class NameMatchTest {
  private static final List<String> STRUCT = List.of("street", "Zip", "city");

  @Test
  void orderAndLetterCaseDoNotCountAndAFieldMayBeLeftOut() {
    NameMatch match = new NameMatch(List.of("CITY", "zip"), STRUCT);
    assertThat(match.positions()).containsExactly(NameMatch.NOT_SENT, 1, 0);
    assertThat(match.problems()).isEmpty();
  }

  @Test
  void aFieldThatIsUnknownOrRepeatedIsAProblem() {
    assertThat(new NameMatch(List.of("zip", "ZIP", "stret"), STRUCT).problems())
        .containsExactly(
            entry("zip", "is in the rows twice"),
            entry("stret", "is not in the table. Did you mean \"street\"?"));
  }
}
