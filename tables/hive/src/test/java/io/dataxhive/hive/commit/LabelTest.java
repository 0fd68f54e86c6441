package io.dataxhive.hive.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxhive.formats.TestTables;
import io.dataxhive.formats.schema.TableKind;
import io.dataxhive.formats.schema.TableSchema;
import io.dataxhive.hive.TestFolder;
import java.io.File;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LabelTest {
  @RegisterExtension final TestFolder folder = new TestFolder();

  private TableSchema table(int createTime) {
    return TestTables.schema(folder.path("t"), TableKind.PLAIN, createTime);
  }

  private Label label(String text, int createTime, String day) {
    return Label.named(text, folder.storage(), table(createTime), TestTables.day(day));
  }

  private Label epoch(String stream, long number) {
    return Label.ofEpoch(stream, number, folder.storage(), table(1));
  }

  private void land(Label label) {
    folder.storage().touch(label.landedFile());
    label.dropOldest();
  }

  /** The name is the start of the SHA-256 of the creation time, the partition and the label. */
  @Test
  void aRecordOfFormatVersion1CountsForItsOwnTablePartitionAndTextAlone() {
    folder.write("t/.datax-hive-labels/v1-90af6a57bd6678e751b279803050e5bbcfd3bde1", "");

    assertThat(label("night", 1, "1").hasLanded()).isTrue();
    assertThat(List.of(label("day", 1, "1"), label("night", 2, "1"), label("night", 1, "2")))
        .noneMatch(Label::hasLanded);
  }

  @Test
  void anyTextStaysInsideTheLabelsDirectory() {
    land(label("../../x y:\n", 1, "1"));

    assertThat(folder.files("."))
        .singleElement()
        .asString()
        .matches("t/\\.datax-hive-labels/v1-[0-9a-f]{40}");
  }

  @Test
  void theOldestLabelsAreDropped() {
    for (int i = 0; i < Label.KEPT; i++) {
      Path file = label("old" + i, 1, "1").landedFile();
      folder.storage().touch(file);
      assertThat(new File(file.toUri()).setLastModified(1000L * (i + 1))).isTrue();
    }

    land(label("new", 1, "1"));

    assertThat(folder.files("t")).hasSize(Label.KEPT);
    assertThat(label("old0", 1, "1").hasLanded()).isFalse();
    assertThat(List.of(label("old1", 1, "1"), label("new", 1, "1"))).allMatch(Label::hasLanded);
  }

  @Test
  void aStreamsLastEpochStandsForTheEarlierOnes() {
    land(epoch("other", 1));
    land(epoch("s", 3));
    land(epoch("s", 10));

    assertThat(List.of(epoch("s", 2), epoch("s", 10), epoch("other", 1)))
        .allMatch(Label::hasLanded);
    assertThat(List.of(epoch("s", 11), epoch("other", 2))).noneMatch(Label::hasLanded);
    assertThat(folder.files("t")).hasSize(2);
  }

  @Test
  void aNoteIsNoRecord() {
    Label label = epoch("s", 3);
    folder.storage().touch(label.pendingFile());
    label.noteBatchId("7");
    label.noteBatchId("8");

    assertThat(label.hasLanded()).isFalse();
    assertThat(label.batchId()).contains("8");
  }
}
