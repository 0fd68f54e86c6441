package io.dataxhive.bench.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one run of a job took. CPU time and memory are read from Linux's /proc. */
record Timing(
    double wallSeconds,
    double cpuSeconds,
    double peakMegabytes,
    double outputMegabytes,
    double readSeconds) {
  private static final double TICKS_PER_SECOND = 100;
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+)");

  static Timing run(ProcessBuilder command, Path log) throws IOException, InterruptedException {
    double cpuBefore = childrensCpuSeconds();
    long start = System.nanoTime();
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    long peakKilobytes = 0;
    while (!process.waitFor(200, TimeUnit.MILLISECONDS)) {
      for (ProcessHandle each :
          Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList()) {
        peakKilobytes = Math.max(peakKilobytes, peakKilobytes(each));
      }
    }
    double wall = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      throw new IOException(
          new String(Files.readAllBytes(log), UTF_8)
              .lines()
              .filter(line -> line.matches(".*(Exception|Error)\\b.*:.*"))
              .findFirst()
              .orElse("the job failed"));
    }
    return new Timing(wall, childrensCpuSeconds() - cpuBefore, peakKilobytes / 1024.0, 0, 0);
  }

  private static long peakKilobytes(ProcessHandle process) {
    try {
      Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return peak.find() ? Long.parseLong(peak.group(1)) : 0;
    } catch (IOException ended) {
      return 0;
    }
  }

  /** Of the children that have ended, which leaves Hive out. */
  private static double childrensCpuSeconds() throws IOException {
    String[] fields =
        Files.readString(Path.of("/proc/self/stat")).replaceFirst(".*\\) ", "").split(" ");
    return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) / TICKS_PER_SECOND;
  }

  Timing withResult(double megabytes, double secondsToRead) {
    return new Timing(wallSeconds, cpuSeconds, peakMegabytes, megabytes, secondsToRead);
  }
}
