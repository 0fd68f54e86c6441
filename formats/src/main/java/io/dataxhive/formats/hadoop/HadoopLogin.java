package io.dataxhive.formats.hadoop;

import io.dataxhive.api.LoadException;
import io.dataxhive.api.options.ClusterOptions;
import io.dataxhive.api.util.Cleanup;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.StandardSocketFactory;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.LoggerFactory;

/**
 * The job's own Hadoop user. It never becomes the JVM's, so the reader keeps its identity. Hadoop's
 * security mode is static: a DataX plugin has a Hadoop of its own and sets it, but where Spark or
 * Flink has set it, it stays.
 */
final class HadoopLogin {
  private static final String KRB5_CONF = "java.security.krb5.conf";

  final UserGroupInformation user;

  /** Does nothing until most of the ticket's life is over. Null without a keytab. */
  final Cleanup.Step renewal;

  private HadoopLogin(UserGroupInformation user, Cleanup.Step renewal) {
    this.user = user;
    this.renewal = renewal;
  }

  private HadoopLogin(UserGroupInformation user) {
    this(user, user.isFromKeytab() ? user::checkTGTAndReloginFromKeytab : null);
  }

  /** Hadoop shares one ipc.Client, and its settings, among all users of a socket factory class. */
  static final class OwnSockets extends StandardSocketFactory {}

  static synchronized HadoopLogin of(ClusterOptions options, Configuration conf) {
    boolean keytab = options.hasKeytab();
    boolean modeIsSet = UserGroupInformation.isInitialized();
    if (keytab || isSecure(conf)) {
      options.krb5Conf().ifPresent(file -> useKrb5Conf(file, modeIsSet));
    }
    if (keytab) {
      conf.set("hadoop.security.authentication", "kerberos");
      ClusterSettings.setDefault(conf, "hadoop.kerberos.min.seconds.before.relogin", "5");
      if (conf.getTrimmed("dfs.namenode.kerberos.principal", "").isEmpty()) {
        // Hadoop's own default, from a file that its client jars lack.
        ClusterSettings.setDefault(conf, "dfs.namenode.kerberos.principal.pattern", "*");
      }
    }
    try {
      if (!modeIsSet) {
        UserGroupInformation.setConfiguration(conf);
      } else if (UserGroupInformation.isSecurityEnabled() && !isSecure(conf)) {
        ClusterSettings.setDefault(conf, "ipc.client.fallback-to-simple-auth-allowed", "true");
        ClusterSettings.setDefault(
            conf, "hadoop.rpc.socket.factory.class.default", OwnSockets.class.getName());
      }
      return keytab ? fromKeytab(options, conf) : new HadoopLogin(withoutKeytab(options, conf));
    } catch (IOException | IllegalArgumentException e) {
      throw LoadException.badJob(
          "Could not log in (%s). Check \"kerberosPrincipal\" and \"kerberosKeytabFilePath\", and"
              + " name krb5.conf in \"kerberosConfFilePath\" if it is not in /etc.",
          LoadException.summarize(e));
    }
  }

  /** Stock hdfswriter ignores the key, so old job files may name a file that is long gone. */
  private static void useKrb5Conf(String file, boolean modeIsSet) {
    // Java has one such setting for the whole JVM.
    String inUse = System.getProperty(KRB5_CONF);
    if (file.equals(inUse)) {
      return;
    }
    if (modeIsSet && (inUse != null || UserGroupInformation.isSecurityEnabled())) {
      LoggerFactory.getLogger(HadoopLogin.class)
          .warn("Ignoring \"kerberosConfFilePath\": this JVM already uses another krb5.conf.");
    } else if (new File(file).canRead()) {
      System.setProperty(KRB5_CONF, file);
    } else {
      LoggerFactory.getLogger(HadoopLogin.class)
          .warn(
              "The key \"kerberosConfFilePath\" names {}, which this user cannot read. Using Java's"
                  + " own krb5.conf.",
              file);
    }
  }

  private static boolean isSecure(Configuration conf) {
    return "kerberos".equalsIgnoreCase(conf.getTrimmed("hadoop.security.authentication"));
  }

  private static HadoopLogin fromKeytab(ClusterOptions options, Configuration conf)
      throws IOException {
    String principal = options.principal();
    String keytab = readableKeytab(options.keytab());
    HadoopLogin login =
        UserGroupInformation.isSecurityEnabled()
            ? new HadoopLogin(
                UserGroupInformation.loginUserFromKeytabAndReturnUGI(principal, keytab))
            : besideHostWithoutKerberos(principal, keytab, conf);
    // What a secure cluster's hive-site.xml nearly always says, for jobs that have none.
    ClusterSettings.setDefault(conf, "hive.metastore.sasl.enabled", "true");
    ClusterSettings.setDefault(
        conf,
        "hive.metastore.kerberos.principal",
        login.user.getUserName().replaceFirst("^[^@]*", "hive/_HOST"));
    return login;
  }

  private static HadoopLogin besideHostWithoutKerberos(
      String principal, String keytab, Configuration conf) throws IOException {
    // SaslDataTransferClient skips that handshake unless the JVM's mode is Kerberos.
    if (!conf.getTrimmed("dfs.data.transfer.protection", "").isEmpty()
        && !conf.getBoolean("dfs.encrypt.data.transfer", false)) {
      throw LoadException.badJob(
          "The cluster sets dfs.data.transfer.protection, which Hadoop honours only in a JVM that"
              + " runs with Kerberos. Set hadoop.security.authentication to kerberos in Spark's or"
              + " Flink's own core-site.xml.");
    }
    KeytabLogin own = new KeytabLogin(principal, keytab);
    return new HadoopLogin(own.user(), own::renew);
  }

  private static UserGroupInformation withoutKeytab(ClusterOptions options, Configuration conf)
      throws IOException {
    if (!isSecure(conf) && options.userName().isPresent()) {
      return UserGroupInformation.createRemoteUser(options.userName().get());
    }
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    if (isSecure(conf)
        && !user.hasKerberosCredentials()
        && user.getTokens().isEmpty()
        && user.getRealUser() == null) {
      throw LoadException.badJob(
          "%s",
          "The site files call for Kerberos, and this user has no ticket. "
              + LoadException.KERBEROS_HINT);
    }
    return user;
  }

  private static String readableKeytab(String file) {
    if (!new File(file).isFile() || !new File(file).canRead()) {
      throw LoadException.badJob(
          "The key \"kerberosKeytabFilePath\" names %s, which this user cannot read. Correct the"
              + " path or its permissions.",
          file);
    }
    return file;
  }
}
