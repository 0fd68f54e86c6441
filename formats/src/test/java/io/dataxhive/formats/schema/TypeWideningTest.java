package io.dataxhive.formats.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeWideningTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          smallint      | bigint        | 0  | bigint
          bigint        | int           | 0  | bigint
          bigint        | decimal(20,0) | 0  |
          decimal(5,2)  | decimal(9, 1) | 0  | decimal(10,2)
          decimal(5,2)  | decimal(9,3)  | 0  |
          decimal(30,9) | decimal(38,0) | 0  |
          decimal(5,2)  | int           | 0  | decimal(12,2)
          varchar(5)    | string        | 4  | varchar(5)
          varchar(5)    | string        | 9  | varchar(9)
          varchar(5)    | string        | 0  | string
          char(5)       | varchar(6)    | 0  |
          float         | double        | 0  |
          double        | float         | 0  | double
          date          | timestamp     | 0  |
          int           | string        | 0  |
          array<int>    | array<bigint> | 0  |
          """)
  void aColumnIsWidenedOnlyWhereOldFilesReadAsBefore(
      String current, String wanted, int length, String result) {
    assertThat(
            TypeWidening.toHold(
                    TypeDescription.fromString(current),
                    new ColumnDefinition("c", wanted, "", length))
                .map(TypeDescription::toString))
        .isEqualTo(Optional.ofNullable(result));
  }
}
