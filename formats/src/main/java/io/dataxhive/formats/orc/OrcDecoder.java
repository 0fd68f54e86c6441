package io.dataxhive.formats.orc;

import io.dataxhive.formats.codec.BatchPair;
import io.dataxhive.formats.codec.Decoder;
import io.dataxhive.formats.codec.FileSplit;
import io.dataxhive.formats.codec.Projection;
import io.dataxhive.formats.codec.RangeTest;
import io.dataxhive.formats.codec.ReadRules;
import io.dataxhive.formats.schema.Column;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.BinaryColumnStatistics;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.EncryptionKey;
import org.apache.orc.EncryptionVariant;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.orc.impl.SchemaEvolution;

/** Reads plain ORC files, and those of full ACID tables, whose rows lie inside events. */
public final class OrcDecoder implements Decoder {
  private final Reader file;
  private final FileSplit split;
  private TypeDescription schema;
  private final Reader.Options options;
  private BatchPair batches;
  private final boolean holdsEvents;
  private RecordReader reader;
  private long firstRow;
  private long decodedRows;
  private long skippedRows;

  /** Null unless statistics have ruled some out. */
  private Iterator<StripeInformation> wantedStripes;

  /**
   * The library matches the file's columns to the table's and converts them, as it does in Hive.
   */
  public OrcDecoder(
      FileSplit split, Projection projection, Map<String, String> properties, ReadRules rules)
      throws IOException {
    this.split = split;
    OrcFile.ReaderOptions opening =
        OrcFile.readerOptions(rules.conf())
            .filesystem(split.fs)
            .maxLength(split.fileLength)
            .useUTCTimestamp(true);
    file = OrcFile.createReader(split.path, opening);
    opening.convertToProlepticGregorian(
        rules.convertsCalendars() || file.writerUsedProlepticGregorian());
    schema = Column.struct(projection.columns());
    holdsEvents = SchemaEvolution.checkAcidSchema(file.getSchema());
    TypeDescription read = holdsEvents ? AcidOrcFormat.events(schema) : schema;
    options =
        file.options()
            .schema(read)
            .include(included(read, holdsEvents, projection))
            .range(split.start, split.end - split.start)
            .skipCorruptRecords(false)
            .isSchemaEvolutionCaseAware(false)
            .forcePositionalEvolution(rules.matchesOrcByPosition(properties));
    batches = new BatchPair(read, rowsPerBatch());
  }

  private static boolean[] included(TypeDescription read, boolean holdsEvents, Projection wanted) {
    boolean[] included = new boolean[read.getMaximumId() + 1];
    TypeDescription row = holdsEvents ? read.getChildren().get(AcidOrcFormat.ROW) : read;
    Arrays.fill(included, 0, row.getId(), true);
    included[row.getId()] = !holdsEvents || wanted.included().length > 0;
    for (int position : wanted.included()) {
      TypeDescription column = row.getChildren().get(position);
      Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true);
    }
    return included;
  }

  /** The library fills a whole batch, however large its values are. */
  private int rowsPerBatch() {
    long fitting = BATCH_BYTES / Math.max(1, getAverageRowBytes());
    return (int) Math.max(1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, fitting));
  }

  @Override
  public long getAverageRowBytes() {
    long bytes = 1;
    for (ColumnStatistics column : file.getStatistics()) {
      bytes += Long.BYTES * column.getNumberOfValues();
      if (column instanceof StringColumnStatistics) {
        bytes += ((StringColumnStatistics) column).getSum();
      } else if (column instanceof BinaryColumnStatistics) {
        bytes += ((BinaryColumnStatistics) column).getSum();
      }
    }
    return bytes / Math.max(1, file.getNumberOfRows());
  }

  @Override
  public boolean hasColumn(int column) {
    TypeDescription root = options.getSchema();
    TypeDescription row = holdsEvents ? root.getChildren().get(AcidOrcFormat.ROW) : root;
    return new SchemaMapping(file, options).isStored(row.getChildren().get(column));
  }

  @Override
  public List<String> listUnreadFields() {
    return new SchemaMapping(file, options).listUnreadFields();
  }

  @Override
  public void useStoredTypes() {
    TypeDescription root = new SchemaMapping(file, options).toStoredType(options.getSchema());
    schema = holdsEvents ? root.getChildren().get(AcidOrcFormat.ROW) : root;
    options.schema(root);
    batches = new BatchPair(root, rowsPerBatch());
  }

  @Override
  public TypeDescription schema() {
    return schema;
  }

  @Override
  public long bufferBytes() {
    return file.getStripes().stream()
        .filter(stripe -> stripe.getOffset() >= split.start && stripe.getOffset() < split.end)
        .mapToLong(StripeInformation::getLength)
        .max()
        .orElse(0);
  }

  @Override
  public void skipUnless(int column, RangeTest test) throws IOException {
    TypeDescription row = options.getSchema();
    TypeDescription read =
        (holdsEvents ? row.getChildren().get(AcidOrcFormat.ROW) : row).getChildren().get(column);
    List<StripeInformation> wanted =
        StripeChoice.of(
            file,
            new SchemaEvolution(file.getSchema(), row, options).getFileType(read),
            read,
            test);
    wantedStripes = wanted.size() < file.getStripes().size() ? wanted.iterator() : null;
  }

  @Override
  public long skippedRows() {
    return skippedRows;
  }

  /** Returns false at the end. */
  private boolean fill(VectorizedRowBatch stored) throws IOException {
    while (reader != null || openRange()) {
      firstRow = reader.getRowNumber();
      if (reader.nextBatch(stored)) {
        return true;
      }
      if (wantedStripes == null) {
        return false;
      }
      reader.close();
      reader = null;
    }
    return false;
  }

  private boolean openRange() throws IOException {
    requireReadable();
    if (wantedStripes != null) {
      if (!wantedStripes.hasNext()) {
        return false;
      }
      options.range(wantedStripes.next().getOffset(), 1);
    }
    reader = file.rows(options);
    return true;
  }

  @Override
  public VectorizedRowBatch next() throws IOException {
    VectorizedRowBatch stored = batches.next();
    if (!fill(stored)) {
      return null;
    }
    skippedRows = firstRow - decodedRows;
    decodedRows += stored.size;
    VectorizedRowBatch rows = new VectorizedRowBatch(0, stored.size);
    rows.cols =
        holdsEvents ? ((StructColumnVector) stored.cols[AcidOrcFormat.ROW]).fields : stored.cols;
    rows.size = stored.size;
    return rows;
  }

  /** In both cases the library would give NULL for every value. */
  private void requireReadable() throws IOException {
    if (file.getSchema().getCategory() != Category.STRUCT) {
      throw new IOException("it holds single values of " + file.getSchema() + ", and no rows");
    }
    for (EncryptionKey key : file.getColumnEncryptionKeys()) {
      for (EncryptionVariant variant : key.getEncryptionRoots()) {
        if (!key.isAvailable() && isIncluded(variant.getRoot())) {
          throw new IOException("this user lacks its encryption key " + key.getKeyName());
        }
      }
    }
  }

  private boolean isIncluded(TypeDescription ofFile) {
    return new SchemaEvolution(file.getSchema(), options.getSchema(), options)
        .getFileIncluded()[ofFile.getId()];
  }

  /** Whether the file is in the format of full ACID tables. */
  public boolean holdsEvents() {
    return holdsEvents;
  }

  /** The events of the last batch, in a file that has them. */
  public AcidEvents events() {
    return new AcidEvents(batches);
  }

  /** The position in the file of the last batch's first row. */
  public long firstRow() {
    return firstRow;
  }

  /** Of the whole file. */
  public long rowCount() {
    return file.getNumberOfRows();
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
    }
    file.close();
  }
}
