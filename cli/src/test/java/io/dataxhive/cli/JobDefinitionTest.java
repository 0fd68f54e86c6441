package io.dataxhive.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.NotBlank;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobDefinitionTest {
  private static final String JOB =
      """
      {"job": {"setting": {"speed": {"channel": 2}}, "content": [{
        "reader": {"name": "jdbcreader", "parameter": {}},
        "writer": {"name": "hivewriter", "parameter": {"label": "daily"}}}]}}
      """;

  private static JobDefinition parseJob(String text, Map<String, String> variables) {
    return JobDefinition.parse(text, "job.json", variables::get);
  }

  private static Object getLabel(JobDefinition job) {
    return job.getPairs().getFirst().getWriterOptions().raw("label");
  }

  @Property(seed = "1", tries = 300)
  void variableInStringStaysText(@ForAll @NotBlank String text) {
    String value = text.replace('\\', '/') + "\", \"$a";
    JobDefinition job = parseJob(JOB.replace("daily", "<${label}>"), Map.of("label", value));
    assertThat(getLabel(job)).isEqualTo("<" + value + ">");
  }

  @Test
  void rejectsBackslashInVariable() {
    assertThatThrownBy(() -> parseJob(JOB.replace("daily", "${n}"), Map.of("n", "\\\\N")))
        .hasMessageContaining("variable n contains a backslash");
  }

  @Test
  void blankErrorLimitIsUnset() {
    String text = JOB.replace("\"speed\"", "\"errorLimit\": {\"record\": \"\"}, \"speed\"");
    assertThat(parseJob(text, Map.of()).getSettings().hasErrorLimit()).isFalse();
  }

  @Test
  void variableOutsideStringIsJson() {
    JobDefinition job =
        parseJob(
            JOB.replace("2", "$channels ").replace("\"daily\"", "${label}"),
            Map.of("channels", "3", "label", "[\"a\"]"));
    assertThat(job.getChannelCount()).isEqualTo(3);
    assertThat(getLabel(job)).isEqualTo(List.of("a"));
  }

  @Test
  void missingAndBlankVariablesStayInText() {
    assertThat(getLabel(parseJob(JOB.replace("daily", "${a} $b"), Map.of("b", " "))))
        .isEqualTo("${a} $b");
  }

  @Test
  void acceptsJsonExtensionsOfDatax() {
    String text = "// nightly\n" + JOB.replace("\"label\": \"daily\"", "label: 'a\tb', /* last */");
    assertThat(getLabel(parseJob(text, Map.of()))).isEqualTo("a\tb");
  }

  @Test
  void dividesJobRateLimitAmongChannels() {
    JobDefinition job = parseJob(JOB.replace("2", "2, \"record\": 600, \"byte\": -1"), Map.of());
    assertThat(job.getChannelRateLimit("record")).isEqualTo(300);
    assertThat(job.getChannelRateLimit("byte")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          "daily"    | secret                                | at line 3, column
          2          | 0                                     | from 1 to 1000
          2          | "two"                                 | speed.channel is "two"
          "speed"    | "errorLimit": {"percentage": 5}, "speed" | from 0 to 1
          content    | contents                              | no list job.content
          jdbcreader | mysqlreader                           | Change the name to jdbcreader
          hivewriter | mysqlwriter                           | with datax.py
          "writer"   | "transformer": [{}], "writer"         | A transformer needs DataX
          "writer"   | "write"                               | has no writer
          "content"  | "postHandler": {"pluginName": "a"}, "content" | job.postHandler needs DataX
          daily      | \uFFFD                                | not UTF-8
          """)
  void rejectsInvalidJob(String original, String replacement, String expectedMessage) {
    assertThatThrownBy(() -> parseJob(JOB.replace(original, replacement), Map.of()))
        .hasMessageContaining(expectedMessage)
        .hasMessageNotContaining("secret")
        .satisfies(failure -> assertThat(ExitCode.of(failure)).isEqualTo(2));
  }
}
