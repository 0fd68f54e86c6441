package io.dataxhive.jdbc;

import io.dataxhive.api.util.LargeRowReservation;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import org.mariadb.jdbc.client.Client;
import org.mariadb.jdbc.client.impl.StandardClient;
import org.mariadb.jdbc.client.socket.impl.PacketReader;

/**
 * Reserves memory before the bundled MySQL driver receives a row of several packets. PacketReader
 * copies such a row into a larger array for each packet, so it needs up to twice the row's size.
 */
final class LargePacketStream extends FilterInputStream {
  /** A packet of this length is followed by another one of the same row. */
  private static final int MAX_PACKET_BYTES = 0xFFFFFF;

  private LargePacketStream(InputStream socketStream) {
    super(socketStream);
  }

  /** Wraps the stream of {@code connection}, once. A failover connection stays as it is. */
  static void install(Connection connection) throws SQLException {
    Client client = connection.unwrap(org.mariadb.jdbc.Connection.class).getClient();
    if (!(client instanceof StandardClient)) {
      return;
    }
    try {
      Object reader = getField(StandardClient.class, "reader").get(client);
      Field stream = getField(PacketReader.class, "inputStream");
      if (!(stream.get(reader) instanceof LargePacketStream)) {
        stream.set(reader, new LargePacketStream((InputStream) stream.get(reader)));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This is not the MariaDB driver of the build", e);
    }
  }

  private static Field getField(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (length >= MAX_PACKET_BYTES) {
      LargeRowReservation.reserveForIncomingRow();
    }
    return in.read(buffer, offset, length);
  }
}
