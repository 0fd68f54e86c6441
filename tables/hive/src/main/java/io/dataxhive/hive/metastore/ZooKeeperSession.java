package io.dataxhive.hive.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The two reads of ZooKeeper's protocol that discovery needs. Its own client would bring threads,
 * Netty and a login for the whole JVM into DataX, Spark and Flink.
 */
final class ZooKeeperSession {
  private static final int GET_DATA = 4;
  private static final int GET_CHILDREN = 8;
  private static final int CLOSE_SESSION = -11;
  private static final int NO_NODE = -101;
  private static final int NO_AUTH = -102;
  private static final int SESSION_MILLIS = 10_000;
  private static final int PASSWORD_BYTES = 16;
  private static final int LARGEST_REPLY_BYTES = 1 << 20;
  private static final String STRANGER = "it does not answer as ZooKeeper";

  /** More than any request takes beside its path. */
  private static final int HEADER_BYTES = 64;

  private final Socket socket;
  private int sequence;

  private ZooKeeperSession(Socket socket) {
    this.socket = socket;
  }

  /** The text that each child of the node holds. A missing node has none. */
  static List<String> readChildren(Socket socket, String node) throws IOException {
    ZooKeeperSession session = new ZooKeeperSession(socket);
    List<String> contents = new ArrayList<>();
    try {
      session.open();
      ByteBuffer children = session.read(GET_CHILDREN, node);
      for (int left = children == null ? 0 : children.getInt(); left > 0; left--) {
        ByteBuffer data = session.read(GET_DATA, node + "/" + text(children));
        if (data != null) {
          contents.add(text(data));
        }
      }
    } catch (BufferUnderflowException e) {
      throw new IOException(STRANGER, e);
    }
    session.exchange(session.request(CLOSE_SESSION, 0));
    return contents;
  }

  /** The protocol's version, the last change seen, the time-out, and no earlier session. */
  private void open() throws IOException {
    ByteBuffer request = frame(0).putInt(0).putLong(0).putInt(SESSION_MILLIS).putLong(0);
    exchange(request.putInt(PASSWORD_BYTES).put(new byte[PASSWORD_BYTES]));
  }

  /** Null if there is no such node. */
  private ByteBuffer read(int operation, String path) throws IOException {
    byte[] name = path.getBytes(UTF_8);
    byte noWatch = 0;
    ByteBuffer reply =
        exchange(request(operation, name.length).putInt(name.length).put(name).put(noWatch));
    // The request's number and the last change come before the error.
    reply.getInt();
    reply.getLong();
    int error = reply.getInt();
    if (error != 0 && error != NO_NODE) {
      throw new IOException(
          error == NO_AUTH
              ? "reading " + path + " needs a login"
              : "error " + error + " for " + path);
    }
    return error == 0 ? reply : null;
  }

  private ByteBuffer request(int operation, int pathBytes) {
    return frame(pathBytes).putInt(++sequence).putInt(operation);
  }

  /** It starts with room for its length. */
  private static ByteBuffer frame(int pathBytes) {
    return ByteBuffer.allocate(HEADER_BYTES + pathBytes).putInt(0);
  }

  private ByteBuffer exchange(ByteBuffer frame) throws IOException {
    frame.putInt(0, frame.position() - Integer.BYTES);
    socket.getOutputStream().write(frame.array(), 0, frame.position());
    DataInputStream in = new DataInputStream(socket.getInputStream());
    int length = in.readInt();
    if (length < 0 || length > LARGEST_REPLY_BYTES) {
      throw new IOException(STRANGER);
    }
    byte[] reply = new byte[length];
    in.readFully(reply);
    return ByteBuffer.wrap(reply);
  }

  private static String text(ByteBuffer reply) {
    byte[] bytes = new byte[Math.max(0, Math.min(reply.getInt(), reply.remaining()))];
    reply.get(bytes);
    return new String(bytes, UTF_8);
  }
}
