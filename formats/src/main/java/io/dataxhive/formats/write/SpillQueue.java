package io.dataxhive.formats.write;

import io.dataxhive.api.util.LargeRowReservation;
import io.dataxhive.formats.convert.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Bytes in the order in which they were put: first the chunks on disk, then the one in memory. */
public final class SpillQueue {
  private final SpillFile file;
  private final List<long[]> spilled = new ArrayList<>();
  private ByteSink tail = new ByteSink(0);

  public SpillQueue(SpillFile file) {
    this.file = file;
  }

  /** The chunk in memory, to which the caller appends. */
  public ByteSink tail() {
    return tail;
  }

  /** Moves the chunk in memory to disk. */
  public void spill() {
    if (tail.size() > 0) {
      spilled.add(new long[] {file.append(tail), tail.size()});
      tail = new ByteSink(0);
    }
  }

  public void forEachChunk(Consumer<ByteBuffer> chunks) {
    spilled.forEach(
        place ->
            LargeRowReservation.runReserved(
                place[1], () -> chunks.accept(file.read(place[0], (int) place[1]))));
    chunks.accept(ByteBuffer.wrap(tail.array(), 0, tail.size()));
  }

  void clear() {
    spilled.clear();
    tail = new ByteSink(0);
  }
}
