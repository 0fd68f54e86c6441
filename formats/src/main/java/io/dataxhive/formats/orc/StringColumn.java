package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.ByteDictionary;
import io.dataxhive.formats.codec.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.TypeDescription;

/**
 * Text: by a sorted dictionary for each stripe, unless the file's first values have few repeats.
 */
final class StringColumn extends BatchColumn {
  /** Long values end the trial early, as dropping a dictionary holds them twice for a moment. */
  private static final int MOST_TRIAL_BYTES = 16 << 20;

  private final BlockStream data;
  private final BlockStream entryBytes;
  private final RleV2Encoder lengths;
  private final RleV2Encoder numbers;
  private final double mostDistinct;
  private boolean usesDictionary;
  private boolean decided;
  private ByteDictionary dictionary = new ByteDictionary();

  /** Each row group's values wait here, as their numbers change when the dictionary is sorted. */
  private final List<int[]> heldGroups = new ArrayList<>();

  private long heldValues;
  private final IntList ids = new IntList();

  /** How often the row group holds each entry. */
  private final IntList uses = new IntList();

  StringColumn(TypeDescription type, Streams file) throws IOException {
    super(type, file);
    data = stream(Kind.DATA);
    entryBytes = stream(Kind.DICTIONARY_DATA);
    lengths = new RleV2Encoder(stream(Kind.LENGTH), false);
    numbers = new RleV2Encoder(data, false);
    mostDistinct = file.context.getDictionaryKeySizeThreshold(type.getId());
    usesDictionary = mostDistinct > 0;
  }

  @Override
  void write(ColumnVector vector, int[] positions, int count) throws IOException {
    BytesColumnVector texts = (BytesColumnVector) vector;
    if (usesDictionary) {
      ids.reserve(count);
      for (int i = 0; i < count; i++) {
        int at = positions[i];
        ids.values[ids.size++] =
            dictionary.add(texts.vector[at], texts.start[at], texts.length[at]);
      }
      if (dictionary.memory() > MOST_TRIAL_BYTES) {
        decide();
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      int at = positions[i];
      writeDirect(texts.vector[at], texts.start[at], texts.length[at]);
    }
  }

  private void writeDirect(byte[] bytes, int start, int length) throws IOException {
    data.write(bytes, start, length);
    lengths.add(length);
    groupStatistics.updateString(bytes, start, length, 1);
  }

  @Override
  void recordPosition(List<LongSupplier> positions) {
    if (!usesDictionary) {
      data.recordPosition(positions);
      lengths.recordPosition(positions);
    }
  }

  @Override
  void endGroup() throws IOException {
    decide();
    if (usesDictionary) {
      holdGroup();
    }
    lengths.endRun();
  }

  private void decide() throws IOException {
    if (usesDictionary && !decided && dictionary.size() > mostDistinct * ids.size) {
      dropDictionary();
    }
    decided |= ids.size > 0;
  }

  /** Any earlier row group of the stripe holds only nulls. */
  private void dropDictionary() throws IOException {
    usesDictionary = false;
    for (RowGroup group : groups) {
      recordPosition(group.valuePositions);
    }
    for (int i = 0; i < ids.size; i++) {
      writeDirect(
          dictionary.array(), dictionary.start(ids.values[i]), dictionary.length(ids.values[i]));
    }
    forgetEntries();
  }

  private void holdGroup() {
    int[] group = Arrays.copyOf(ids.values, ids.size);
    heldGroups.add(group);
    heldValues += group.length;
    ids.size = 0;
    uses.reserve(dictionary.size());
    for (int id : group) {
      uses.values[id]++;
    }
    for (int id : group) {
      if (uses.values[id] > 0) {
        groupStatistics.updateString(
            dictionary.array(), dictionary.start(id), dictionary.length(id), uses.values[id]);
        uses.values[id] = 0;
      }
    }
  }

  @Override
  public void flushStreams() throws IOException {
    if (usesDictionary) {
      int[] ranks = writeEntries();
      for (int i = 0; i < groups.size(); i++) {
        numbers.recordPosition(groups.get(i).valuePositions);
        for (int id : heldGroups.get(i)) {
          numbers.add(ranks[id]);
        }
        numbers.endRun();
      }
    }
    super.flushStreams();
  }

  private int[] writeEntries() throws IOException {
    Integer[] sorted = new Integer[dictionary.size()];
    Arrays.setAll(sorted, id -> id);
    Arrays.sort(sorted, dictionary::compare);
    int[] ranks = new int[sorted.length];
    for (int rank = 0; rank < sorted.length; rank++) {
      int id = sorted[rank];
      ranks[id] = rank;
      entryBytes.write(dictionary.array(), dictionary.start(id), dictionary.length(id));
      lengths.add(dictionary.length(id));
    }
    lengths.endRun();
    return ranks;
  }

  @Override
  OrcProto.ColumnEncoding.Builder encoding() {
    return usesDictionary
        ? OrcProto.ColumnEncoding.newBuilder()
            .setKind(OrcProto.ColumnEncoding.Kind.DICTIONARY_V2)
            .setDictionarySize(dictionary.size())
        : super.encoding();
  }

  @Override
  public void writeStripe(int requiredIndexEntries) throws IOException {
    if (!usesDictionary) {
      entryBytes.suppress();
    }
    super.writeStripe(requiredIndexEntries);
    forgetEntries();
  }

  private void forgetEntries() {
    dictionary = new ByteDictionary();
    heldGroups.clear();
    heldValues = 0;
    ids.size = 0;
  }

  @Override
  public long estimateMemory() {
    return super.estimateMemory() + dictionary.memory() + Integer.BYTES * (heldValues + ids.size);
  }
}
