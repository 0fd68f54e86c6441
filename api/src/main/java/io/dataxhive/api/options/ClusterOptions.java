package io.dataxhive.api.options;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that say where a cluster's settings are, and as whom a job acts on it. */
public final class ClusterOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final List<String> KEYS =
      Collections.unmodifiableList(
          Arrays.asList(
              "hadoopConfig",
              "confDir",
              "hdfsUsername",
              "haveKerberos",
              "kerberosPrincipal",
              "kerberosKeytabFilePath",
              "kerberosConfFilePath"));

  private final HashMap<String, String> hadoopConfig;
  private final ArrayList<String> confDirs = new ArrayList<>();
  private final String userName;
  private final String principal;
  private final String keytab;
  private final String krb5Conf;

  public ClusterOptions(Options options) {
    hadoopConfig = new LinkedHashMap<>(options.settings("hadoopConfig"));
    for (Object item : options.list("confDir")) {
      for (String directory : String.valueOf(item).split(",")) {
        confDirs.add(directory.trim());
      }
    }
    userName = options.text("hdfsUsername", null);
    boolean kerberos = options.flag("haveKerberos", false);
    principal = kerberos ? options.requiredText("kerberosPrincipal", "etl@EXAMPLE.COM") : null;
    keytab =
        kerberos
            ? options.requiredText("kerberosKeytabFilePath", "/etc/security/etl.keytab")
            : null;
    krb5Conf = options.text("kerberosConfFilePath", null);
  }

  private ClusterOptions(ClusterOptions login, Map<String, String> settings) {
    hadoopConfig = new LinkedHashMap<>(settings);
    userName = login.userName;
    principal = login.principal;
    keytab = login.keytab;
    krb5Conf = login.krb5Conf;
  }

  /** The same login with settings in place of "confDir", for machines that lack the site files. */
  public ClusterOptions withSettings(Map<String, String> settings) {
    return new ClusterOptions(this, settings);
  }

  public Map<String, String> hadoopConfig() {
    return Collections.unmodifiableMap(hadoopConfig);
  }

  public List<String> confDirs() {
    return Collections.unmodifiableList(confDirs);
  }

  public Optional<String> userName() {
    return Optional.ofNullable(userName);
  }

  /** Whether the job logs in by {@link #principal} and {@link #keytab}. */
  public boolean hasKeytab() {
    return keytab != null;
  }

  public String principal() {
    return principal;
  }

  public String keytab() {
    return keytab;
  }

  public Optional<String> krb5Conf() {
    return Optional.ofNullable(krb5Conf);
  }
}
