package io.dataxhive.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A server's link to the process that started it. */
public final class Owner {
  private final BlockingQueue<String> requests = new LinkedBlockingQueue<>();

  private Owner() {}

  /** A step without which the server is of no use. */
  public interface Vital {
    void run() throws Throwable;
  }

  /**
   * Call it first, on the main thread, whose failure then ends the process. So does the end of
   * standard input, as when the owner dies, if the server is tied.
   */
  public static Owner connect() {
    Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> halt(failure));
    Owner owner = new Owner();
    if (Boolean.getBoolean("sandbox.tied")) {
      startThread("owner", owner::readRequests);
    }
    return owner;
  }

  public static void startThread(String name, Vital step) {
    Runnable guarded =
        () -> {
          try {
            step.run();
          } catch (Throwable failure) {
            halt(failure);
          }
        };
    new Thread(guarded, name).start();
  }

  /** Waits until a thread of this process listens on the port. */
  public static void awaitPort(int port) throws InterruptedException {
    while (true) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException notYet) {
        Thread.sleep(50);
      }
    }
  }

  private static void halt(Throwable failure) {
    failure.printStackTrace();
    Runtime.getRuntime().halt(1);
  }

  private void readRequests() throws IOException {
    new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(requests::add);
    Runtime.getRuntime().halt(0);
  }

  public Path folder() {
    return Paths.get(System.getProperty("sandbox.folder"));
  }

  /** Says that the server has started, or has met the last request. */
  public void reportReady() throws IOException {
    Files.createFile(folder().resolve("ready"));
  }

  public String awaitRequest() throws InterruptedException {
    return requests.take();
  }
}
