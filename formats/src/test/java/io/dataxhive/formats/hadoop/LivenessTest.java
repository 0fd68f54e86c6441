package io.dataxhive.formats.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;

class LivenessTest {
  /** Ends with 3 if the job with this id is known to be dead. */
  public static void main(String[] id) {
    System.exit(Liveness.isKnownDead(id[0]) ? 3 : 0);
  }

  private static boolean isDeadToAnotherProcess(String id)
      throws IOException, InterruptedException {
    int exit =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                "-cp",
                System.getProperty("java.class.path"),
                LivenessTest.class.getName(),
                id)
            .start()
            .waitFor();
    assertThat(exit).isIn(0, 3);
    return exit == 3;
  }

  private static boolean isDeadToAnotherClassLoader(String id) throws Exception {
    URL[] code = {
      Liveness.class.getProtectionDomain().getCodeSource().getLocation(),
      Logger.class.getProtectionDomain().getCodeSource().getLocation()
    };
    try (URLClassLoader loader = new URLClassLoader(code, ClassLoader.getPlatformClassLoader())) {
      return (Boolean)
          loader
              .loadClass(Liveness.class.getName())
              .getMethod("isKnownDead", String.class)
              .invoke(null, id);
    }
  }

  @Test
  void aJobOfAnotherClassLoaderNeitherFailsNorTakesTheLockAway() throws Exception {
    Liveness job = new Liveness();
    assertThat(job.id()).matches(Liveness.ID_PATTERN);
    assertThat(isDeadToAnotherClassLoader(job.id())).isFalse();
    assertThat(isDeadToAnotherProcess(job.id())).isFalse();

    // As when Flink cancels a task.
    Thread.currentThread().interrupt();
    job.end(false);
    Thread.interrupted();

    assertThat(isDeadToAnotherClassLoader(job.id())).isTrue();
    assertThat(isDeadToAnotherProcess(job.id())).isTrue();
    Liveness.forget(job.id());
  }
}
