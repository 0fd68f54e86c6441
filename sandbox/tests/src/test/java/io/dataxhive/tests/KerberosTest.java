package io.dataxhive.tests;

import static io.dataxhive.tests.Job.numbered;
import static io.dataxhive.tests.Job.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dataxhive.sandbox.DataX;
import io.dataxhive.sandbox.Hdfs;
import io.dataxhive.sandbox.Hive;
import io.dataxhive.sandbox.Kdc;
import io.dataxhive.sandbox.Server;
import io.dataxhive.sandbox.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.orc.OrcProto.Stream.Kind;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** HDFS, the metastore and HiveServer2 all require Kerberos, from a real KDC. */
class KerberosTest extends OnWorkers {
  private static final Duration TICKET = Duration.ofSeconds(12);

  private static Kdc kdc;
  private static Hdfs hdfs;
  private static Hive secured;

  @BeforeAll
  static void startCluster() throws Exception {
    kdc = Kdc.startTied(TICKET);
    hdfs = Hdfs.startTied(kdc);
    secured = Hive.startTied(Map.of(), hdfs);
    hdfs.fileSystem().mkdirs(new Path("/landing"));
    hdfs.fileSystem().setOwner(new Path("/landing"), "alice", "alice");
  }

  @AfterAll
  static void stopCluster() {
    Stream.of(secured, hdfs, kdc).filter(Objects::nonNull).forEach(Server::close);
  }

  private static List<List<Object>> ask(String statement) throws SQLException {
    try (Connection admin = secured.connect()) {
      return Sql.execute(admin, statement).stream().skip(1).toList();
    }
  }

  /** Creates a table that alice may write to, and returns its directory. */
  private static Path alicesTable(Kind kind, String name) throws Exception {
    return alicesTable(kind, name, "(id int)");
  }

  private static Path alicesTable(Kind kind, String name, String columns) throws Exception {
    ask(
        "CREATE %s %s %s PARTITIONED BY (dt string) %s"
            .formatted(kind.what, name, columns, kind.storage));
    try (Connection admin = secured.connect()) {
      Path location = new Path(Sql.location(admin, name));
      hdfs.fileSystem().setOwner(location, "alice", "alice");
      return location;
    }
  }

  private static Job asAlice(Job job) {
    return job.with("haveKerberos", true)
        .with("kerberosPrincipal", kdc.principal("alice"))
        .with("kerberosKeytabFilePath", kdc.keytab("alice").toString())
        .with("kerberosConfFilePath", kdc.krb5Conf().toString());
  }

  private Job hivewriter(String table) {
    return new Job(this, "hivewriter")
        .with("confDir", secured.confDir().toString())
        .with("table", table)
        .with("writeMode", "append")
        .with("partition", "dt=1");
  }

  /** As in stock job files, which do not name the NameNode's principal. */
  private Job loadData(String table) {
    Map<String, String> settings = new HashMap<>(hdfs.clientSettings());
    settings
        .keySet()
        .removeAll(List.of("dfs.namenode.kerberos.principal", "hadoop.security.authentication"));
    return new Job(this, "hdfswriter")
        .with("defaultFS", hdfs.uri())
        .with("hadoopConfig", settings)
        .with("path", "/landing/dt=1")
        .with("fileName", "part")
        .with("writeMode", "append")
        .with("jdbcUrl", secured.jdbcUrl())
        .with("table", table);
  }

  @Test
  void jobsOutliveTheirTickets() throws Exception {
    Path location = alicesTable(Kind.FULL_ACID, "acid");
    alicesTable(Kind.TEXT, "plain");
    List<Job> jobs =
        List.of(
            hivewriter("acid"),
            hivewriter("acid").with("commit", "streaming"),
            hivewriter("plain"),
            loadData("plain"));
    List<Run> runs = new ArrayList<>();
    for (Job job : jobs) {
      Cue cue = cue("job" + runs.size());
      runs.add(asAlice(job).slice(numbered(0, 10), cue.hold(), row(10)).start());

      cue.awaitReader();
    }
    Thread.sleep(TICKET.plusSeconds(3).toMillis());
    for (int i = 0; i < runs.size(); i++) {
      cue("job" + i).release();
      runs.get(i).succeeds();
    }
    assertThat(ask("SELECT * FROM acid")).hasSize(22);
    assertThat(ask("SELECT * FROM plain")).hasSize(22);
    assertThat(hdfs.fileSystem().listStatus(new Path(location, "dt=1")))
        .isNotEmpty()
        .allMatch(delta -> delta.getOwner().equals("alice"));
  }

  @Test
  void stockHdfsreaderKeepsItsOwnPrincipal() throws Exception {
    assumeTrue(
        DataX.realHome()
            .filter(home -> Files.exists(home.resolve("plugin/reader/hdfsreader")))
            .isPresent(),
        "Set DATAX_HOME to a DataX with hdfsreader");
    assumeTrue(System.getenv("DATAX_JAVA_HOME") != null, "Its Kerberos login needs Java 8");
    Path input = new Path("/bobs/input");
    try (OutputStream out = hdfs.fileSystem().create(input)) {
      out.write("a first value that is long enough\n".getBytes(UTF_8));
    }
    hdfs.fileSystem().setOwner(input, "bob", "bob");
    hdfs.fileSystem().setPermission(input, new FsPermission("600"));
    asAlice(loadData(null))
        .with("jdbcUrl", null)
        .with("path", "/landing/copy")
        .with("fileType", "orc")
        .with("column", columns("s string"))
        .reader(
            "hdfsreader",
            Map.of(
                "defaultFS",
                hdfs.uri(),
                "hadoopConfig",
                hdfs.clientSettings(),
                "path",
                input.toString(),
                "fileType",
                "text",
                "column",
                List.of("*"),
                "haveKerberos",
                true,
                "kerberosPrincipal",
                kdc.principal("bob"),
                "kerberosKeytabFilePath",
                kdc.keytab("bob").toString()))
        .property("java.security.krb5.conf", kdc.krb5Conf().toString())
        .succeeds();
    assertThat(hdfs.fileSystem().listStatus(new Path("/landing/copy")))
        .singleElement()
        .matches(file -> file.getOwner().equals("alice"));
  }

  @Test
  void eachPairOfOneJobUsesItsOwnAuthentication() throws Exception {
    assumeTrue(datax.isCurrentRelease(), "This DataX runs only one pair");
    alicesTable(Kind.FULL_ACID, "second_pair");
    String unsecured = Kind.TEXT.create("(id int)");
    // These settings require Hadoop's static security mode to be Kerberos.
    Map<String, String> saslDataTransfer =
        Map.of("dfs.data.transfer.protection", "privacy", "dfs.encrypt.data.transfer", "false");

    hivewriter(unsecured, "append")
        .slice(row(1))
        .addPair(
            asAlice(hivewriter("second_pair")).with("hadoopConfig", saslDataTransfer).slice(row(2)))
        .addPair(hivewriter(unsecured, "append").slice(row(3)))
        .succeeds();

    assertThat(rows(unsecured)).containsExactly("1", "3");
    assertThat(lines(ask("SELECT * FROM second_pair"))).containsExactly("2|1");
  }

  @Test
  void aTableIsCopiedIntoASecureClusterAndOutAgain() throws Exception {
    alicesTable(Kind.FULL_ACID, "copied");
    String source = twoDays(Kind.FULL_ACID);
    asAlice(hivewriter("copied"))
        .with("partition", null)
        .reader("hivereader", ReadJob.keys(source))
        .succeeds();
    assertThat(lines(ask("SELECT * FROM copied"))).containsExactly("1|1", "2|2");

    String target = Kind.PARQUET.create("(id int) PARTITIONED BY (dt string)");
    Map<String, Object> keys =
        Map.of(
            "confDir",
            secured.confDir().toString(),
            "table",
            "copied",
            "haveKerberos",
            true,
            "kerberosPrincipal",
            kdc.principal("alice"),
            "kerberosKeytabFilePath",
            kdc.keytab("alice").toString(),
            "kerberosConfFilePath",
            kdc.krb5Conf().toString());
    hivewriter(target, "append").reader("hivereader", keys).succeeds();
    assertThat(rows(target)).containsExactly("1|1", "2|2");
  }

  @Test
  void missingOrWrongKeysAreNamed() throws IOException {
    String keys = "\"haveKerberos\", \"kerberosPrincipal\" and \"kerberosKeytabFilePath\"";
    hivewriter("any").with("kerberosConfFilePath", kdc.krb5Conf().toString()).failsWith(keys);
    hivewriter("any")
        .with("confDir", null)
        .with("metaStoreUri", secured.metastoreUri())
        .failsWith(keys);

    loadData("any")
        .with("jdbcUrl", secured.jdbcUrl().replaceFirst(";principal=.*", ""))
        .failsWith(keys);
    loadData("any")
        .with("jdbcUrl", null)
        .with("fileType", "orc")
        .with("column", columns("id int"))
        .failsWith(keys);
    asAlice(hivewriter("any"))
        .with(
            "kerberosKeytabFilePath",
            Files.write(folder.resolve("empty.keytab"), new byte[] {5, 2}).toString())
        .failsWith("Could not log in");
    asAlice(hivewriter("any"))
        .with("kerberosKeytabFilePath", "/no/such.keytab")
        .failsWith("/no/such.keytab, which this user cannot read");
  }

  @Test
  void anEnginesOwnAccessIsUntouchedWhicheverClusterHasKerberos() throws Exception {
    alicesTable(Kind.FULL_ACID, "visited", "(id int, at_ timestamp)");
    try (Hdfs open = Hdfs.startTied()) {
      Run plainHost =
          workers(
              List.of(
                  "hostUses " + open.confDir(),
                  "confDir=" + secured.confDir(),
                  "haveKerberos=true",
                  "kerberosPrincipal=" + kdc.principal("alice"),
                  "kerberosKeytabFilePath=" + kdc.keytab("alice"),
                  "kerberosConfFilePath=" + kdc.krb5Conf(),
                  "table=visited",
                  "writeMode=append",
                  "batch 0",
                  "commit 1",
                  "jobCopies " + hdfs.uri() + "/landing/late " + (TICKET.toSeconds() + 1),
                  "hostLists /"));
      Run secureHost =
          workers(
              List.of(
                  "-Djava.security.krb5.conf=" + kdc.krb5Conf(),
                  "hostUses %s %s %s"
                      .formatted(hdfs.confDir(), kdc.principal("bob"), kdc.keytab("bob")),
                  "hostLists /",
                  "confDir=" + open.confDir(),
                  "hdfsUsername=hdfs",
                  "jobCopies " + open.uri() + "/visited 0",
                  "hostLists /"));

      assertThat(secureHost.succeeds())
          .containsSubsequence("The job is [hdfs]", "The host is " + kdc.principal("bob"));
      assertThat(plainHost.succeeds()).contains("The job is [alice]", "(auth:SIMPLE)");
    }
    assertThat(ask("SELECT * FROM visited")).hasSize(12);
  }
}
