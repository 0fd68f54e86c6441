package io.dataxhive.api.util;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PropertiesFileTest {
  @TempDir Path folder;

  private PropertiesFile read(String text, String encoding) throws IOException {
    Path file = Files.write(folder.resolve("file"), text.getBytes(encoding));
    return PropertiesFile.read(file, PropertiesFile.JAVA);
  }

  @Test
  void readsJavasSyntaxWithKeysInAnyCase() throws IOException {
    PropertiesFile file = read("\uFEFFTopics = a,\\\r\n  b # c \r\ntable:订单\nempty=\n", "UTF-8");

    assertThat(file.asMap()).isEqualTo(Map.of("Topics", "a,b # c", "table", "订单", "empty", ""));
    assertThat(file.get("TABLE")).contains("订单");
    assertThatThrownBy(() -> file.required("empty", "x")).hasMessageContaining("such as empty=x");
  }

  @Test
  void aCommentMayBeInAnotherEncodingAndAKeyMayBeRepeated() throws IOException {
    assertThat(read("# 订单\na=1\nA=1", "GBK").asMap()).isEqualTo(Map.of("a", "1"));
  }

  @ParameterizedTest
  @CsvSource({
    "'key=hunter2\nKEY=b', UTF-8, \"KEY\" is in the properties file twice",
    "key=hunter2订单, GBK, \"key\" is not UTF-8",
    "key=hunter2, UTF-16, it may be UTF-16",
    "key=hunter2\\users, UTF-8, Write a backslash as"
  })
  void anErrorQuotesNoValue(String text, String encoding, String message) {
    assertThatThrownBy(() -> read(text, encoding))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theLenientReaderTakesLatin1AndAKeysLastValue() {
    byte[] content = "password=old\nPassword=é \n".getBytes(ISO_8859_1);
    assertThat(PropertiesFile.parseLeniently(content).get("password")).contains("é ");
  }

  @Test
  void theLenientReaderReadsBackWhateverJavaStores() throws IOException {
    Random random = new Random(1);
    String characters = "a #!=:\\\n\r\t'\"é密";
    Properties stored = new Properties();
    for (int i = 0; i < 500; i++) {
      StringBuilder value = new StringBuilder();
      random.ints(i % 10, 0, characters.length()).forEach(n -> value.append(characters.charAt(n)));
      stored.setProperty("key" + i, value.toString());
    }
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    stored.store(content, null);

    assertThat(PropertiesFile.parseLeniently(content.toByteArray()).asMap()).isEqualTo(stored);
  }
}
