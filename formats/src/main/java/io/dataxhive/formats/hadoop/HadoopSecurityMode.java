package io.dataxhive.formats.hadoop;

import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's authentication method, which is static and which the first login sets. */
public final class HadoopSecurityMode {
  private HadoopSecurityMode() {}

  /**
   * Lets the next login set the mode again. Only for a host that runs loads sequentially, and whose
   * Hadoop classes nothing else uses.
   */
  public static void reset() {
    UserGroupInformation.reset();
  }
}
