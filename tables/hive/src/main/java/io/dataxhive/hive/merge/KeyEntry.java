package io.dataxhive.hive.merge;

import io.dataxhive.formats.convert.ByteSink;
import io.dataxhive.hive.read.RowIds;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hive.common.util.Murmur3;

/** What one record, source key or row of the table says about one key. It is reused. */
final class KeyEntry {
  private static final Kind[] KINDS = Kind.values();

  /** Where an entry comes from, and so what its numbers mean. */
  enum Kind {
    /** A record. Its numbers are its run of the spool, its row there, and a fingerprint. */
    UPSERT(3),
    DELETE(0),

    /** The same two, for a record that a mirror has asked for. It supersedes the other records. */
    FETCHED_UPSERT(3),
    FETCHED_DELETE(0),

    /** The source has the key. Its number is the hash of the compared columns. */
    SOURCE_KEY(1),

    /** The source has the key, in a row that is bad. */
    BAD_ROW(0),

    /**
     * A row of the table. Its numbers are its partition's index, its {@link RowIds} and that hash.
     */
    STORED(5),

    /** The same, for a row with NULL in its key. Its key bytes mean nothing. */
    STORED_WITHOUT_KEY(5);

    private final int numbers;

    Kind(int numbers) {
      this.numbers = numbers;
    }

    boolean isRecord() {
      return compareTo(SOURCE_KEY) < 0;
    }

    boolean isFetched() {
      return this == FETCHED_UPSERT || this == FETCHED_DELETE;
    }

    boolean deletes() {
      return this == DELETE || this == FETCHED_DELETE;
    }
  }

  Kind kind;

  /** The position of the next entry with this key, or -1. */
  int next;

  private byte[] bytes;
  private int keyStart;
  private int versionStart;
  private int versionEnd;

  /** Starts an entry. The caller then puts its kind's numbers with {@link ByteSink#putSigned}. */
  static void start(Kind kind, RowKey row, ByteSink out) {
    out.put(kind.ordinal());
    out.putSigned(row.key.size());
    out.putSigned(row.version.size());
    out.put(row.key.array(), 0, row.key.size());
    out.put(row.version.array(), 0, row.version.size());
  }

  /** Becomes the entry at the buffer's position, and moves that past it. */
  void read(ByteBuffer in) {
    bytes = in.array();
    kind = KINDS[in.get()];
    int keyLength = (int) ByteSink.takeSigned(in);
    int versionLength = (int) ByteSink.takeSigned(in);
    keyStart = in.position();
    versionStart = keyStart + keyLength;
    versionEnd = versionStart + versionLength;
    in.position(versionEnd);
    for (int i = 0; i < kind.numbers; i++) {
      ByteSink.takeSigned(in);
    }
  }

  long number(int index) {
    ByteBuffer in = ByteBuffer.wrap(bytes, versionEnd, bytes.length - versionEnd);
    for (int i = 0; i < index; i++) {
      ByteSink.takeSigned(in);
    }
    return ByteSink.takeSigned(in);
  }

  void numbers(long[] into) {
    ByteBuffer in = ByteBuffer.wrap(bytes, versionEnd, bytes.length - versionEnd);
    for (int i = 0; i < kind.numbers; i++) {
      into[i] = ByteSink.takeSigned(in);
    }
  }

  /** For a source key or a row of the table: the result of {@link ColumnHasher}. */
  long getComparedHash() {
    return number(kind.numbers - 1);
  }

  ByteBuffer key() {
    return ByteBuffer.wrap(bytes, keyStart, versionStart - keyStart);
  }

  long hash() {
    return Murmur3.hash64(bytes, keyStart, versionStart - keyStart);
  }

  boolean hasKeyOf(KeyEntry other) {
    return compare(keyStart, versionStart, other, other.keyStart, other.versionStart) == 0;
  }

  /** For a version of type timestamp: its seconds, or empty for NULL. */
  OptionalLong getVersionSeconds() {
    return versionStart == versionEnd
        ? OptionalLong.empty()
        : OptionalLong.of(ByteBuffer.wrap(bytes).getLong(versionStart) ^ Long.MIN_VALUE);
  }

  int compareVersion(KeyEntry other) {
    return compare(versionStart, versionEnd, other, other.versionStart, other.versionEnd);
  }

  private int compare(int start, int end, KeyEntry other, int otherStart, int otherEnd) {
    return WritableComparator.compareBytes(
        bytes, start, end - start, other.bytes, otherStart, otherEnd - otherStart);
  }

  /** For two records with one key and version. */
  boolean saysSameAs(KeyEntry other) {
    return kind == other.kind && (kind.deletes() || number(2) == other.number(2));
  }
}
