package io.dataxhive.formats.write;

import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Takes the rows of one partition or bucket, for an open file or for the spill buffer. */
interface PartitionWriter {
  /** The batch to which the next row is appended. */
  VectorizedRowBatch batch();

  /** Follows each attempt to append. */
  void rowAppended(int rowBytes);

  /** Appends whole lines of a text file unchanged. All such calls precede the first row. */
  void appendLines(ByteBuffer lines);
}
