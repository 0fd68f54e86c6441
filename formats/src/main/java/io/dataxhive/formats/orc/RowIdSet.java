package io.dataxhive.formats.orc;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A set of ACID row ids. Hive numbers the rows of each write and bucket from zero, so one bit for
 * each row is enough, however many of them are in the set.
 */
public final class RowIdSet {
  private static final int PAGE_BITS = 16;

  private final Map<Page, BitSet> pages = new HashMap<>();

  /** A run of row ids of one write and bucket. */
  private static final class Page {
    final long writeId;
    final int bucketProperty;
    final long number;

    Page(long writeId, int bucketProperty, long number) {
      this.writeId = writeId;
      this.bucketProperty = bucketProperty;
      this.number = number;
    }

    boolean is(long otherWriteId, int otherBucket, long otherNumber) {
      return writeId == otherWriteId && bucketProperty == otherBucket && number == otherNumber;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Page && ((Page) other).is(writeId, bucketProperty, number);
    }

    @Override
    public int hashCode() {
      return Long.hashCode((writeId * 1_000_003 + bucketProperty) * 1_000_003 + number);
    }
  }

  /** One thread's way into the set. Files are sorted by row id, so it keeps the last page. */
  public final class Cursor {
    private Page page;
    private BitSet bits;

    /** Only while no other thread uses the set. */
    public void add(long writeId, int bucketProperty, long rowId) {
      int bit = moveTo(writeId, bucketProperty, rowId);
      if (bits == null) {
        bits = new BitSet(0);
        pages.put(page, bits);
      }
      bits.set(bit);
    }

    public boolean contains(long writeId, int bucketProperty, long rowId) {
      int bit = moveTo(writeId, bucketProperty, rowId);
      return bits != null && bits.get(bit);
    }

    private int moveTo(long writeId, int bucketProperty, long rowId) {
      if (page == null || !page.is(writeId, bucketProperty, rowId >> PAGE_BITS)) {
        page = new Page(writeId, bucketProperty, rowId >> PAGE_BITS);
        bits = pages.get(page);
      }
      return (int) (rowId & (1 << PAGE_BITS) - 1);
    }
  }

  public Cursor cursor() {
    return new Cursor();
  }

  /** Takes one id. */
  interface IdTaker {
    void take(long writeId, int bucketProperty, long rowId) throws IOException;
  }

  public boolean isEmpty() {
    return pages.isEmpty();
  }

  public Set<Long> writeIds() {
    return pages.keySet().stream().map(page -> page.writeId).collect(Collectors.toSet());
  }

  /** The same ids, by the number in the name of the file that holds their rows. */
  public Map<Integer, RowIdSet> byBucket() {
    Map<Integer, RowIdSet> buckets = new TreeMap<>();
    pages.forEach(
        (page, bits) ->
            buckets
                .computeIfAbsent(AcidEvents.bucket(page.bucketProperty), none -> new RowIdSet())
                .pages
                .put(page, bits));
    return buckets;
  }

  /** In the order of Hive's RecordIdentifier. */
  void forEach(IdTaker ids) throws IOException {
    List<Page> sorted = new ArrayList<>(pages.keySet());
    sorted.sort(
        Comparator.<Page>comparingLong(page -> page.writeId)
            .thenComparingInt(page -> page.bucketProperty)
            .thenComparingLong(page -> page.number));
    for (Page page : sorted) {
      BitSet bits = pages.get(page);
      for (int bit = bits.nextSetBit(0); bit >= 0; bit = bits.nextSetBit(bit + 1)) {
        ids.take(page.writeId, page.bucketProperty, page.number << PAGE_BITS | bit);
      }
    }
  }
}
