package io.dataxhive.tests;

import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.options.Options;
import io.dataxhive.formats.convert.Cell;
import io.dataxhive.formats.convert.Row;
import io.dataxhive.formats.convert.ValueRules;
import io.dataxhive.formats.hadoop.Cluster;
import io.dataxhive.formats.hadoop.Storage;
import io.dataxhive.hive.distributed.DistributedWrite;
import io.dataxhive.hive.distributed.TaskFiles;
import io.dataxhive.hive.distributed.TaskWriter;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Plays an engine, in a JVM of its own with core's libraries. The arguments are a file that stands
 * for a checkpoint, then keys as name=value, then steps.
 */
final class Workers {
  private static final int WORKERS = 3;

  private Workers() {}

  private record Checkpoint(DistributedWrite write, byte[][] tasks) implements Serializable {}

  private record Texts(String... values) implements Row {
    @Override
    public int width() {
      return values.length;
    }

    @Override
    public int byteSize() {
      return String.join("", values).length();
    }

    @Override
    public void put(int field, Cell cell) {
      cell.putText(values[field]);
    }

    @Override
    public String show(int field) {
      return values[field];
    }
  }

  public static void main(String[] arguments) throws Exception {
    Path file = Path.of(arguments[0]);
    Map<String, String> given = new HashMap<>();
    Configuration host = null;
    for (String argument : List.of(arguments).subList(1, arguments.length)) {
      String[] words = argument.split("[= ]", 2);
      Map<String, Object> keys = io.dataxhive.hive.distributed.EngineOptions.of(given, List.of());
      switch (words[0]) {
        case "batch" -> write(DistributedWrite.plan(keys), Integer.parseInt(words[1]), file);
        case "pending" ->
            write(DistributedWrite.planCheckpointed(keys, "s"), Integer.parseInt(words[1]), file);
        case "microBatch" ->
            write(DistributedWrite.planMicroBatch(keys, "s"), Integer.parseInt(words[1]), file);
        case "commit" -> commit(words[1].split(" "), file);
        case "restart" ->
            save(DistributedWrite.planCheckpointed(keys, "s"), load(file).tasks, file);
        case "restore" ->
            save(
                DistributedWrite.planCheckpointed(keys, "s"),
                new byte[][] {Files.readAllBytes(Path.of(words[1]))},
                file);
        case "hostUses" -> host = startHost(words[1].split(" "));
        case "hostLists" -> hostLists(host, words[1]);
        case "jobCopies" -> jobCopies(keys, words[1].split(" "));
        default -> given.put(words[0], words[1]);
      }
    }
  }

  /** Twelve ids from {@code first} on; each worker has rows of both days. */
  private static void write(DistributedWrite write, int first, Path file)
      throws IOException, InterruptedException {
    byte[][] tasks = new byte[WORKERS][];
    for (int worker = 0; worker < WORKERS; worker++) {
      Thread.sleep(2);
      TaskWriter writer = write.newWriter(ValueRules.standard());
      for (int id = first + worker; id < first + 12; id += WORKERS) {
        writer.write(new Texts("" + id, "1500-01-02 03:04:05.6", "" + id % 2));
      }
      tasks[worker] = writer.finish().toBytes();
    }
    save(write, tasks, file);
  }

  private static void save(DistributedWrite write, byte[][] tasks, Path file) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(new Checkpoint(write, tasks));
    }
  }

  private static Checkpoint load(Path file) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
      return (Checkpoint) in.readObject();
    }
  }

  /** Takes the step, and then the stream if it is not "s". */
  private static void commit(String[] words, Path file) throws IOException, ClassNotFoundException {
    Checkpoint checkpoint = load(file);
    List<TaskFiles> tasks = Stream.of(checkpoint.tasks).map(TaskFiles::fromBytes).toList();
    String stream = words.length > 1 ? words[1] : "s";
    System.out.println(
        checkpoint.write.commit(tasks, stream, Long.parseLong(words[0])).describe(0));
  }

  /** Sets Hadoop up as an engine does, from site files and perhaps a principal and a keytab. */
  private static Configuration startHost(String[] words) throws IOException {
    Configuration conf = new Configuration();
    for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
      conf.addResource(Path.of(words[0], name).toUri().toURL());
    }
    UserGroupInformation.setConfiguration(conf);
    if (words.length > 1) {
      UserGroupInformation.loginUserFromKeytab(words[1], words[2]);
    }
    return conf;
  }

  private static void hostLists(Configuration host, String directory) throws IOException {
    try (FileSystem own = FileSystem.newInstance(host)) {
      own.listStatus(new org.apache.hadoop.fs.Path(directory));
    }
    System.out.println("The host is " + UserGroupInformation.getCurrentUser());
  }

  /** Takes a file to write and read back, and the seconds to wait between login and that. */
  private static void jobCopies(Map<String, Object> keys, String[] words)
      throws InterruptedException {
    try (Cluster cluster = new Cluster(new ClusterOptions(new Options(keys)))) {
      Thread.sleep(1000 * Long.parseLong(words[1]));
      org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(words[0]);
      Storage storage = new Storage(cluster);
      storage.writeLines(file, List.of(cluster.userName()));
      System.out.println("The job is " + storage.readLines(file));
    }
  }
}
