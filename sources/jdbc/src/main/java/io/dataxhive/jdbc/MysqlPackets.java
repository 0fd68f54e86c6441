package io.dataxhive.jdbc;

import io.dataxhive.api.LoadException;
import java.lang.reflect.Field;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import org.mariadb.jdbc.client.Column;
import org.mariadb.jdbc.client.DataType;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.client.result.Result;
import org.mariadb.jdbc.client.result.rowdecoder.BinaryRowDecoder;

/**
 * Reaches the packets behind a result of the bundled driver. Its getters make an object for most
 * values, and cannot give some at all, such as the date 2027-00-00.
 */
final class MysqlPackets {
  private static final int MYSQL_TYPE_VECTOR = 242;

  private final ReadableByteBuf row;

  MysqlPackets(ResultSet result) {
    if (!(read(Result.class, "rowDecoder", result) instanceof BinaryRowDecoder)) {
      throw LoadException.badJob(
          "The source cannot prepare the job's query, which exact values need. Use a plain SELECT,"
              + " or put MySQL's own driver in a folder and name that in \"jdbcDriverDir\".");
    }
    row = (ReadableByteBuf) read(Result.class, "rowBuf", result);
  }

  /**
   * The driver's DataType lacks MySQL 9's VECTOR, so ColumnDecoder.decode throws a
   * NullPointerException. The server sends such a value as it sends a BLOB.
   */
  static void registerVectorType() {
    ((DataType[]) read(DataType.class, "typeMap", null))[MYSQL_TYPE_VECTOR] = DataType.BLOB;
  }

  static Column[] columns(ResultSetMetaData metadata) {
    return (Column[])
        read(org.mariadb.jdbc.client.result.ResultSetMetaData.class, "fieldPackets", metadata);
  }

  /** The packet of the row on which the result stands. */
  byte[] current() {
    return row.buf();
  }

  private static Object read(Class<?> owner, String name, Object instance) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(instance);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This is not the MariaDB driver of the build", e);
    }
  }
}
