package io.dataxhive.formats.hadoop;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosUtil;
import org.apache.hadoop.security.token.Token;

/** A Kerberos login in a JVM whose Hadoop runs without Kerberos, and so would not log in. */
final class KeytabLogin {
  private static final long RETRY_MILLIS = 5000;

  private final Map<String, String> settings = new HashMap<>();
  private final Subject subject;
  private long renewAtMillis;

  KeytabLogin(String principal, String keytab) throws IOException {
    settings.put("principal", principal);
    settings.put("keyTab", keytab);
    settings.put("useKeyTab", "true");
    settings.put("doNotPrompt", "true");
    settings.put("refreshKrb5Config", "true");
    subject = logIn();
  }

  UserGroupInformation user() throws IOException {
    UserGroupInformation user = UserGroupInformation.getUGIFromSubject(subject);
    // In such a JVM, ipc.Client negotiates SASL only for a user who has a token, of any kind.
    Text unused = new Text("datax-hive");
    user.addToken(new Token<>(new byte[0], new byte[0], unused, unused));
    return user;
  }

  /** Does nothing until most of the ticket's life is over. */
  void renew() throws IOException {
    if (System.currentTimeMillis() < renewAtMillis) {
      return;
    }
    renewAtMillis = System.currentTimeMillis() + RETRY_MILLIS;
    Set<KerberosTicket> fresh = logIn().getPrivateCredentials(KerberosTicket.class);
    Set<Object> credentials = subject.getPrivateCredentials();
    synchronized (credentials) {
      credentials.removeAll(subject.getPrivateCredentials(KerberosTicket.class));
      credentials.addAll(fresh);
    }
  }

  private Subject logIn() throws IOException {
    Configuration jaas =
        new Configuration() {
          @Override
          public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
            return new AppConfigurationEntry[] {
              new AppConfigurationEntry(
                  KerberosUtil.getKrb5LoginModuleName(), LoginModuleControlFlag.REQUIRED, settings)
            };
          }
        };
    Subject loggedIn = new Subject();
    try {
      new LoginContext("datax-hive", loggedIn, null, jaas).login();
    } catch (LoginException e) {
      throw new IOException(e.getMessage(), e);
    }
    KerberosTicket ticket = loggedIn.getPrivateCredentials(KerberosTicket.class).iterator().next();
    long now = System.currentTimeMillis();
    renewAtMillis = now + (ticket.getEndTime().getTime() - now) * 4 / 5;
    return loggedIn;
  }
}
