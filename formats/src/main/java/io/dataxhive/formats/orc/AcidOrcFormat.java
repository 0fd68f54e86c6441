package io.dataxhive.formats.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxhive.api.LoadException;
import io.dataxhive.formats.codec.Encoder;
import io.dataxhive.formats.codec.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;

/** ORC files of a full ACID table: each row is wrapped in an insert event of one write id. */
public final class AcidOrcFormat implements FileFormat {
  private static final long serialVersionUID = 1L;

  /** The bucket field has twelve bits for the number of a file. */
  public static final int MOST_WRITERS = 4096;

  private static final long DELETES_MEMORY = 16 << 20;
  private static final int ROW_ID = 3;
  static final int ROW = 5;

  private final OrcFormat orc;
  private final long writeId;

  public AcidOrcFormat(OrcFormat orc, long writeId) {
    this.orc = orc;
    this.writeId = writeId;
  }

  @Override
  public Check checkFor(TypeDescription type, boolean isColumn) {
    return orc.checkFor(type, isColumn);
  }

  @Override
  public Encoder open(FSDataOutputStream out, TypeDescription schema, int number, long memory)
      throws IOException {
    return encoder(
        OrcEncoder.ofRows(out, orc.options(events(schema), memory, false), memory), number);
  }

  /** Makes the file of one bucket or writer from plain ORC files, without decoding their rows. */
  public void wrap(FileSystem fs, List<Path> plainFiles, FSDataOutputStream out, int number)
      throws IOException {
    new AcidOrcWrapper(this, fs, plainFiles, number).writeTo(out);
  }

  /** Makes the file of one bucket of a delete delta. */
  public void writeDeletes(FSDataOutputStream out, TypeDescription schema, RowIdSet ids)
      throws IOException {
    TypeDescription events = events(schema);
    DeleteEvents file =
        new DeleteEvents(
            new OrcEncoder(out, orc.options(events, DELETES_MEMORY, false)), events, writeId);
    ids.forEach(file::add);
    file.finish();
  }

  /** {@code lastId} gives the id of the last of so many events. */
  static void finish(OrcEncoder file, long inserts, long deletes, LongFunction<String> lastId)
      throws IOException {
    // Hive finds a split's deleted rows by the last RecordIdentifier of each stripe, so all must be
    // known.
    file.release();
    StringBuilder keyIndex = new StringBuilder();
    long end = 0;
    for (StripeInformation stripe : file.writer().getStripes()) {
      end += stripe.getNumberOfRows();
      keyIndex.append(Objects.requireNonNull(lastId.apply(end))).append(';');
    }
    if (end != inserts + deletes) {
      throw new IOException(
          "ORC wrote " + end + " of " + (inserts + deletes) + " rows before its footer");
    }
    file.writer().addUserMetadata("hive.acid.key.index", UTF_8.encode(keyIndex.toString()));
    file.writer().addUserMetadata("hive.acid.stats", UTF_8.encode(inserts + ",0," + deletes));
    file.writer().addUserMetadata("hive.acid.version", UTF_8.encode("2"));
    file.finish();
  }

  static TypeDescription events(TypeDescription row) {
    return TypeDescription.createStruct()
        .addField("operation", TypeDescription.createInt())
        .addField("originalTransaction", TypeDescription.createLong())
        .addField("bucket", TypeDescription.createInt())
        .addField("rowId", TypeDescription.createLong())
        .addField("currentTransaction", TypeDescription.createLong())
        .addField("row", row.clone());
  }

  /** Takes rows, and gives {@code file} their events. */
  Encoder encoder(OrcEncoder file, int number) {
    if (number >= MOST_WRITERS) {
      throw LoadException.badJob(
          "An ACID table takes at most %d channels or buckets. Use fewer.", MOST_WRITERS);
    }
    return new EventEncoder(file, AcidEvents.bucketProperty(number, 0));
  }

  private final class EventEncoder implements Encoder {
    private final OrcEncoder file;
    private final int bucket;
    private final VectorizedRowBatch events = new VectorizedRowBatch(ROW + 1);
    private long rows;

    EventEncoder(OrcEncoder file, int bucket) {
      this.file = file;
      this.bucket = bucket;
      long[] constants = {0, writeId, bucket, 0, writeId};
      for (int i = 0; i < ROW; i++) {
        LongColumnVector vector = new LongColumnVector(1);
        vector.vector[0] = constants[i];
        vector.isRepeating = i != ROW_ID;
        events.cols[i] = vector;
      }
      events.cols[ROW] = new StructColumnVector(1);
    }

    @Override
    public void write(VectorizedRowBatch batch) throws IOException {
      LongColumnVector rowIds = (LongColumnVector) events.cols[ROW_ID];
      rowIds.ensureSize(batch.size, false);
      for (int i = 0; i < batch.size; i++) {
        rowIds.vector[i] = rows++;
      }
      ((StructColumnVector) events.cols[ROW]).fields = batch.cols;
      events.size = batch.size;
      file.write(events);
    }

    @Override
    public long bufferedBytes() {
      return file.bufferedBytes();
    }

    @Override
    public void release() throws IOException {
      file.release();
    }

    @Override
    public void finish() throws IOException {
      AcidOrcFormat.finish(file, rows, 0, end -> writeId + "," + bucket + "," + (end - 1));
    }
  }
}
