package io.dataxhive.mysql.pipeline;

import static io.dataxhive.api.LoadException.badJob;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;

/** Runs a job under an unchanged DataX. The job goes through a pipe, as it holds passwords. */
final class DataxProcess {
  private final Path home;

  DataxProcess(String home) {
    if (home == null || home.isEmpty()) {
      throw badJob(
          "The pipeline was set up without \"dataxhome\", so DataX cannot be found. Name its folder"
              + " in the environment variable DATAX_HOME, or in the DATAX_HOME line of the DAG.");
    }
    this.home = Paths.get(home).toAbsolutePath();
    for (String part :
        Arrays.asList("lib", "plugin/reader/rdbmsreader", "plugin/writer/mysqlwriter")) {
      if (!Files.exists(this.home.resolve(part))) {
        throw badJob(
            "DataX's folder %s has no %s. Install it there, or correct DATAX_HOME in the DAG or the"
                + " environment.",
            home, part);
      }
    }
  }

  /**
   * Returns DataX's exit status. This starts the engine as datax.py would: that script, when it is
   * stopped, leaves the engine running, which would then replace the day at some later time.
   */
  int run(String job) throws IOException, InterruptedException {
    Process datax =
        new ProcessBuilder(
                Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
                // DataX's DriverLoader calls URLClassLoader.addURL by reflection, which Java 16 and
                // later deny. The first option makes Java 8 ignore the second.
                "-XX:+IgnoreUnrecognizedVMOptions",
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "-Dfile.encoding=UTF-8",
                "-Ddatax.home=" + home,
                "-Dlogback.configurationFile=" + home.resolve("conf/logback.xml"),
                "-Dlogback.statusListenerClass=ch.qos.logback.core.status.NopStatusListener",
                // At debug, DataX logs the passwords.
                "-Dloglevel=info",
                "-Dlog.file.name=hive-to-mysql",
                // DataX has no JDBC driver for Hive, so it borrows the one in this jar.
                "-classpath",
                home.resolve("lib") + "/*" + File.pathSeparator + HiveToMysql.jar(),
                "com.alibaba.datax.core.Engine",
                "-mode",
                "standalone",
                "-jobid",
                "-1",
                "-job",
                "/dev/stdin")
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(datax::destroy));
    try (OutputStream input = datax.getOutputStream()) {
      input.write(job.getBytes(UTF_8));
    }
    return datax.waitFor();
  }
}
