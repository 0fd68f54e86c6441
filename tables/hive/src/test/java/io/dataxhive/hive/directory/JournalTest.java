package io.dataxhive.hive.directory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxhive.api.LoadException;
import io.dataxhive.hive.TestFolder;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
  @RegisterExtension final TestFolder folder = new TestFolder();

  private Journal written(String name) {
    Path staged = folder.write("staging/new/" + name, "rows");
    Journal journal = new Journal(folder.storage(), folder.path("staging"));
    journal.directories.add(folder.path("t/" + name));
    journal.arrivals.add(
        new Journal.Rename(
            folder.storage().requirePresent(staged),
            staged,
            folder.path("t/" + name + "/f"),
            true));
    journal.write();
    return journal;
  }

  private Journal readOpen(String staging) {
    return Journal.readOpen(folder.storage(), folder.path(staging));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dt=1", "dt=a b", "dt=100%25", "dt=a#b?c", "dt=a\nb"})
  void pathsSurviveAnyCharacterAndARenameOfTheStaging(String name) {
    written(name);
    folder.storage().move(folder.path("staging"), folder.path("taken"));

    Journal read = readOpen("taken");

    assertThat(read.directories).containsExactly(folder.path("t/" + name));
    assertThat(read.arrivals)
        .singleElement()
        .satisfies(
            arrival -> {
              assertThat(arrival.source).isEqualTo(folder.path("taken/new/" + name));
              assertThat(arrival.target).isEqualTo(folder.path("t/" + name + "/f"));
              assertThat(arrival.isOf(folder.storage().requirePresent(arrival.source))).isTrue();
            });
  }

  @Test
  void aCommittedJournalIsNoLongerOpen() {
    written("dt=1").commit();

    assertThat(readOpen("staging").arrivals).isEmpty();
    assertThat(Journal.readCommitted(folder.storage(), folder.path("staging")).arrivals).hasSize(1);
  }

  @Test
  void aJobWhoseStagingWasTakenOverCannotCommit() {
    Journal journal = written("dt=1");
    folder.storage().move(folder.path("staging"), folder.path("taken"));

    assertThatThrownBy(journal::commit).isInstanceOf(LoadException.class);
    assertThat(readOpen("taken").arrivals).hasSize(1);
  }

  @Test
  void refusesAJournalOfALaterRelease() {
    folder.write("staging/journal", "datax-hive journal 3\n");

    assertThatThrownBy(() -> readOpen("staging"))
        .hasMessageContaining("written by a later release");
  }
}
