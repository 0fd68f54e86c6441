package io.dataxhive.hive.acid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.hive.TestFolder;
import io.dataxhive.hive.TestSnapshots;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcidDirectoryTest {
  @RegisterExtension final TestFolder folder = new TestFolder();

  /** Each file is given as name:rows, and is as long as it has rows. */
  private AcidDirectory partition(String files, String writes) {
    for (String file : files.split(" +")) {
      String[] parts = file.split(":");
      folder.write("t/" + parts[0], "x".repeat(Integer.parseInt(parts[1])));
    }
    return new AcidDirectory(
        folder.storage(), folder.path("t"), TestSnapshots.createSnapshot(writes));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          delta_0000001_0000001/b:2                                    | c   | true
          delta_0000001_0000001/b:2                                    | a   | false
          delta_0000001_0000001/b:2                                    | o   | false
          delta_0000001_0000001/b_flush_length:8                       | c   | false
          delta_0000001_0000001/b:2 delete_delta_0000002_0000002/b:2   | cc  | false
          delta_0000001_0000001/b:2 delete_delta_0000002_0000002/b:1   | cc  | true
          delta_0000001_0000001/b:2 delete_delta_0000002_0000002/b:2   | ca  | true
          delta_0000001_0000001/b:2 base_0000002/b:0                   | cc  | false
          delta_0000001_0000001/b:2 base_0000002/b:0                   | ca  | true
          delta_0000001_0000001/b:2 base_0000002_v0000003/b:0          | cco | true
          000000_0:1                                                   | c   | true
          000000_0:1 base_0000001/b:0                                  | c   | false
          000000_0:1 delete_delta_0000001_0000001/b:1                  | c   | false
          """)
  void countsOnlyTheRowsThatAReaderSees(String files, String writes, boolean holdsRows) {
    assertThat(partition(files, writes).holdsRows(this::length)).isEqualTo(holdsRows);
  }

  @Test
  void aMinorCompactionDoesNotCountRowsTwice() {
    AcidDirectory compacted =
        partition(
            "delta_0000001_0000001/b:2 delta_0000001_0000002/b:2 delete_delta_0000003_0000003/b:2",
            "ccc");

    assertThat(compacted.holdsRows(this::length)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          delta_0000001_0000001_0000 delta_0000001_0000001_0001      | c    | 0 1
          delta_0000001_0000001 delta_0000002_0000002                | oc   | 1
          delta_0000001_0000001 base_0000002_v0000003                | cco  | 0
          delta_0000001_0000001 base_0000002_v0000003                | cac  | 1
          delta_0000002_0000002 base_0000002_v0000003                | occ  | 0
          delta_0000001_0000001 base_0000002                         | oc   | 1
          base_0000002 base_0000002_v0000003                         | ccc  | 1
          delta_0000001_0000002 delta_0000002_0000002_0000           | cc   | 0
          delta_0000001_0000002_v0000003 delta_0000002_0000002_0000  | cco  | 1
          delta_0000001_0000002 delete_delta_0000002_0000002_0000    | cc   | 0 1
          delta_0000001_0000001 delete_delta_0000001_0000002         | cc   | 0 1
          base_0000002 delete_delta_0000002_0000002_0000             | cc   | 0
          base_0000002 delta_3_3                                     | ccc  | 0 1
          delta_1_1 base_2 delta_3_3 delta_4_4                       | ccca | 1 2
          delta_0000001_0000001 delta_1_1                            | c    | 0 1
          delta_1_1 base_2_v0                                        | oc   | 1
          """)
  void aReaderGetsTheDirectoriesOfItsSnapshot(String names, String writes, String chosen) {
    List<String> all = List.of(names.split(" "));
    AcidDirectory partition = partition(String.join("/b:1 ", all) + "/b:1", writes);

    assertThat(Stream.concat(partition.dataFiles().stream(), partition.deleteFiles().stream()))
        .extracting(file -> Integer.toString(all.indexOf(file.path().getParent().getName())))
        .containsExactly(chosen.split(" "));
  }

  @Test
  void treatsFileWithDeltaNameAsOriginalFile() {
    assertThat(partition("delta_1_1:1", "a").dataFiles()).hasSize(1);
  }

  @Test
  void rejectsDirectoryWithAcidPrefixAndInvalidWriteId() {
    assertThatThrownBy(partition("base_1/b:1 delta_2_x/b:1", "cc")::dataFiles)
        .hasMessageContaining("delta_2_x has the prefix of a base or delta");
  }

  private long length(Path file) {
    return folder.storage().requirePresent(file).getLen();
  }

  @ParameterizedTest
  @CsvSource({"coc, 2, true", "coa, 2, false", "coo, 2, false", "ccco, 4, false"})
  void aCommittedBaseHidesLowerWriteIds(String writes, long writeId, boolean hidden) {
    assertThat(partition("base_0000003/b:1", writes).hides(writeId)).isEqualTo(hidden);
  }
}
