package io.dataxhive.sandbox.hadoop;

import io.dataxhive.sandbox.server.Owner;
import java.net.InetAddress;
import java.nio.file.Files;
import java.util.List;
import org.apache.kerby.kerberos.kerb.server.KdcConfigKey;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/** Runs a KDC on loopback, and writes a keytab for each of its principals. */
public final class KdcServer {
  private KdcServer() {}

  /** Takes the realm, the port, the seconds that a ticket lasts, and then the principals. */
  public static void main(String[] arguments) throws Exception {
    Owner owner = Owner.connect();
    SimpleKdcServer kdc = new SimpleKdcServer();
    kdc.setWorkDir(Files.createDirectories(owner.folder().resolve("kerby")).toFile());
    kdc.setKdcRealm(arguments[0]);
    kdc.setKdcHost(InetAddress.getLoopbackAddress().getHostAddress());
    kdc.setKdcTcpPort(Integer.parseInt(arguments[1]));
    kdc.setAllowUdp(false);
    kdc.getKdcConfig().setLong(KdcConfigKey.MAXIMUM_TICKET_LIFETIME, Long.valueOf(arguments[2]));
    kdc.init();
    for (String principal : List.of(arguments).subList(3, arguments.length)) {
      String user = principal.split("[/@]")[0];
      kdc.createAndExportPrincipals(owner.folder().resolve(user + ".keytab").toFile(), principal);
    }
    kdc.start();
    owner.reportReady();
  }
}
