package io.dataxhive.mysql.udf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here connects. */
class ConfigFileTest {
  private static final String URL = "url=jdbc:mysql://127.0.0.1/report";

  private static ConfigFile parse(String text) throws IOException {
    return new ConfigFile("file", text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, ''", "UTF-8, \ufeff", "UTF-16LE, \ufeff", "ISO-8859-1, ''"})
  void aFileReadsAlikeHoweverItWasSaved(String charset, String mark) throws IOException {
    String text =
        mark
            + "URL = jdbc:mysql://127.0.0.1/report \r\n"
            + "  userName: me \r\n"
            + "password=é#1\r\n"
            + "maxactive=3 \r\n";
    ConfigFile file = new ConfigFile("file", text.getBytes(Charset.forName(charset)));

    assertThat(file.driverOptions().url()).isEqualTo("jdbc:mariadb://127.0.0.1/report");
    assertThat(file.driverOptions().properties())
        .containsEntry("user", "me")
        .containsEntry("password", "é#1");
    assertThat(file.maxConnections()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "'',",
    "sslMode=PREFERRED,",
    "useSSL=false, disable",
    "useSSL=true, trust",
    "requireSSL=yes, trust",
    "useSSL=true&verifyServerCertificate=true, verify-ca",
    "useSSL=false&sslMode=VERIFY_IDENTITY, VERIFY_IDENTITY"
  })
  void tlsOptionsKeepTheirMeaning(String options, String mode) throws IOException {
    DriverOptions parsed = parse(URL + "?" + options).driverOptions();
    assertThat(parsed.properties().getProperty("sslMode")).isEqualTo(mode);
    assertThat(parsed.prefersTls()).isEqualTo(mode == null);
  }

  @ParameterizedTest
  @CsvSource({
    "url=, url is missing",
    "url=jdbc:postgresql://127.0.0.1/report, url must have the form",
    "maxActive=20 # at most, maxActive must be a whole number",
    "connectionProperties=connectTimeout=soon, connectTimeout",
    "defaultReadOnly=true, defaultReadOnly",
    "retryTable=a`b, retryTable must be"
  })
  void aBadValueIsNamed(String line, String message) {
    assertThatThrownBy(() -> parse(URL + "\n" + line)).hasMessageContaining(message);
  }
}
