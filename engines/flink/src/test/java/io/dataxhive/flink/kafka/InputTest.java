package io.dataxhive.flink.kafka;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.dataxhive.formats.convert.BadValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The job's file and its messages, as people and programs really write them. */
class InputTest {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private final JsonFields fields = new JsonFields(List.of("text", "id", "list"));

  @Property(seed = "6", tries = 200)
  void fieldsComeOutAsTheyWentInAndNoPrefixPasses(
      @ForAll String text, @ForAll long id, @ForAll List<String> list, @ForAll int cut)
      throws IOException {
    byte[] message =
        MAPPER.writeValueAsBytes(
            Map.of("TEXT", text, "id", id, "list", list, "other", Map.of("id", list)));

    fields.read(message);

    assertThat(fields.value(0)).isEqualTo(text);
    assertThat(fields.value(1)).isEqualTo(id);
    assertThat(fields.value(2)).isEqualTo(MAPPER.writeValueAsString(list));
    byte[] prefix = Arrays.copyOf(message, Math.floorMod(cut, message.length));
    assertThatThrownBy(() -> fields.read(prefix)).isInstanceOf(BadValueException.class);
  }

  @Test
  void numbersKeepTheirDigitsAfterAByteOrderMark() {
    fields.read("\uFEFF{\"text\": 0.10, \"id\": 12345678901234567890}\r\n".getBytes(UTF_8));

    assertThat(fields.value(0)).isEqualTo("0.10");
    assertThat(fields.value(1)).isEqualTo("12345678901234567890");
    assertThat(fields.has(2)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[{}]", "{}{}", "{\"id\":1,\"ID\":2}", "{\"x\":[1,}"})
  void whatIsNotOneObjectIsMalformed(String message) {
    assertThatThrownBy(() -> fields.read(message.getBytes(UTF_8)))
        .isInstanceOf(BadValueException.class);
  }

  @Test
  void aDayBeginsAtMidnightInTheZone() {
    Days days = new Days(ZoneId.of("Asia/Kathmandu"), "yyyyMMdd");
    long midnight = 1_798_848_000_000L - (5 * 60 + 45) * 60_000L;

    assertThat(List.of(days.of(midnight), days.of(midnight - 1), days.of(midnight + 1)))
        .containsExactly("20270102", "20270101", "20270102");
  }

  @Test
  void columnsSplitOutsideTheirTypes() {
    assertThat(ColumnList.parse("key", "`Id` BIGINT, m map<string, decimal(9, 2)>,"))
        .hasToString("[id bigint, m map<string,decimal(9,2)>]");
    assertThatThrownBy(() -> ColumnList.parse("key", "id, name")).hasMessageContaining("no type");
  }

  @Test
  void aFileFromWindowsReadsLikeAnyOther(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("job");
    Files.writeString(file, "\uFEFFTopics = a \r\n# 订单\r\ntable=订单\r\nformat=text\r\n");
    assertThat(JobFile.read(file.toString(), List.of("FORMAT=json")))
        .isEqualTo(Map.of("Topics", "a", "table", "订单", "format", "json"));

    Files.writeString(file, "topics=a\nTOPICS=b");
    assertThatThrownBy(() -> JobFile.read(file.toString(), List.of()))
        .hasMessageContaining("twice");
    Files.writeString(file, "topics=a", UTF_16);
    assertThatThrownBy(() -> JobFile.read(file.toString(), List.of()))
        .hasMessageContaining("UTF-8");
  }
}
