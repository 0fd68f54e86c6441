package io.dataxhive.api.util;

import java.util.Properties;

/** The user and the password for a JDBC connection. An empty password means that there is none. */
public final class Credentials {
  private final String user;
  private final String password;

  public Credentials(String user, String password) {
    this.user = user;
    this.password = password;
  }

  public String user() {
    return user;
  }

  public String password() {
    return password;
  }

  /** The form in which a JDBC driver takes them. */
  Properties toProperties() {
    Properties properties = new Properties();
    properties.setProperty("user", user);
    if (!password.isEmpty()) {
      properties.setProperty("password", password);
    }
    return properties;
  }
}
