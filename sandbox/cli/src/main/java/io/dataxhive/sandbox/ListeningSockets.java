package io.dataxhive.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads from Linux's /proc where a process listens. */
public final class ListeningSockets {
  private static final int LOCAL_ADDRESS = 1;
  private static final int STATE = 3;
  private static final int INODE = 9;
  private static final String LISTENING = "0A";

  private ListeningSockets() {}

  public static List<InetSocketAddress> of(long pid) throws IOException {
    Path process = Path.of("/proc", Long.toString(pid));
    Set<String> openFiles = openFiles(process);
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (Path table : List.of(process.resolve("net/tcp"), process.resolve("net/tcp6"))) {
      // The tables list the sockets of every process. Without IPv6, the second is absent.
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] fields = line.trim().split("\\s+");
        if (fields[STATE].equals(LISTENING)
            && openFiles.contains("socket:[" + fields[INODE] + "]")) {
          addresses.add(parse(fields[LOCAL_ADDRESS]));
        }
      }
    }
    return addresses;
  }

  private static Set<String> openFiles(Path process) throws IOException {
    Set<String> targets = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          targets.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          continue;
        }
      }
    }
    return targets;
  }

  /** The host is in hexadecimal, as 32-bit words in the machine's byte order. */
  private static InetSocketAddress parse(String address) throws IOException {
    String[] hostAndPort = address.split(":");
    String words = hostAndPort[0];
    ByteBuffer host = ByteBuffer.allocate(words.length() / 2).order(ByteOrder.nativeOrder());
    for (int start = 0; start < words.length(); start += 8) {
      host.putInt(Integer.parseUnsignedInt(words, start, start + 8, 16));
    }
    return new InetSocketAddress(
        InetAddress.getByAddress(host.array()), Integer.parseInt(hostAndPort[1], 16));
  }
}
