package io.dataxhive.api.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here connects: each test plays the driver. */
class JdbcSessionTest {
  private static final String ADDRESS = "jdbc:hive2://127.0.0.1:1/db";
  private static final String URL = ADDRESS + ";ssl=true;trustStorePassword=hunter2;tail";

  private static JdbcSession open(JdbcSession.Opener opener, int seconds) {
    return new JdbcSession(
        "HiveServer2",
        URL,
        new Credentials("etl", "hunter2"),
        opener,
        reason -> reason.contains("refused") ? "Check the port." : "Ask the owner.",
        seconds);
  }

  @Test
  void aFailureToConnectGivesTheAddressTheReasonAndTheAdvice() {
    JdbcSession.Opener refusing =
        (url, credentials) -> {
          throw new SQLException(url + " refused " + credentials.get("user") + "\n\tat a.Frame");
        };
    assertThatThrownBy(() -> open(refusing, 30))
        .hasMessage(
            "Could not connect to HiveServer2 at %s: %s refused etl. Check the port.",
            ADDRESS, ADDRESS)
        .hasNoCause();
  }

  @Test
  void aServerThatNeverAnswersIsGivenUp() {
    CountDownLatch answer = new CountDownLatch(1);
    JdbcSession.Opener hanging =
        (url, credentials) -> {
          answer.await();
          return null;
        };
    assertThatThrownBy(() -> open(hanging, 0))
        .hasMessageEndingWith("it did not answer in 0 seconds. Ask the owner.");
    answer.countDown();
  }

  @Test
  void closesConnectionThatOpensAfterTimeout() throws InterruptedException {
    CountDownLatch answer = new CountDownLatch(1);
    CountDownLatch closed = new CountDownLatch(1);
    InvocationHandler connection =
        (self, method, arguments) -> {
          if (method.getName().equals("close")) {
            closed.countDown();
          }
          return null;
        };
    JdbcSession.Opener late =
        (url, credentials) -> {
          answer.await();
          return (Connection)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(), new Class<?>[] {Connection.class}, connection);
        };
    assertThatThrownBy(() -> open(late, 0)).hasMessageContaining("did not answer");

    answer.countDown();

    assertThat(closed.await(20, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void aFailedStatementNamesItsActionAndNoSecret() {
    JdbcSession.Work<Void> failing =
        connection -> {
          throw new SQLException("bad Password = hunter2;a=b and delegationToken=hunter2 here");
        };
    assertThatThrownBy(() -> open((url, credentials) -> null, 30).call("add it", failing))
        .hasMessage("Could not add it: bad Password =***;a=b and delegationToken=*** here")
        .hasNoCause();
  }

  @Test
  void anEmptyPasswordIsNotSent() {
    assertThat(new Credentials("etl", "").toProperties()).isEqualTo(Map.of("user", "etl"));
    assertThat(new Credentials("etl", " ").toProperties()).containsEntry("password", " ");
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:hive2://h:1/db;principal=hive/_HOST@REALM, false",
    "useSSL=true&allowPublicKeyRetrieval=true, false",
    "jdbc:hive2://h/db;PASSWORD=x, true",
    "jdbc:hive2://me:x@h/db, true",
    "useSSL=true&pwd=x, true"
  })
  void findsASecretInAUrl(String url, boolean holdsSecret) {
    assertThat(JdbcUrls.holdsSecret(url)).isEqualTo(holdsSecret);
  }

  @Test
  void aSecretInAMalformedUrlIsHiddenWithAllAfterIt() {
    assertThat(JdbcUrls.maskFromFirstSecret("no db;password=a&b c\nd"))
        .isEqualTo("no db;password=***");
  }
}
