package io.dataxhive.api.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void passwordFileMayStartWithByteOrderMark(String charset, @TempDir Path directory)
      throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("password"), "\uFEFF 密码 \r\nsecond line", Charset.forName(charset));

    assertThat(new Options(Map.of("passwordFile", file.toString())).password()).contains(" 密码 ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${day}",
        "${biz.date}",
        "${yyyy-MM-dd}",
        "$bizdate",
        "$[yyyyMMdd-1]",
        "$[add_months(yyyyMMdd,-1)]",
        "{{ ds }}",
        "{{ds_nodash}}",
        "{{ macros.ds_add(ds, -1) }}"
      })
  void rejectsUnsetVariableInSql(String variable) {
    for (String sql : new String[] {"dt = '%s'", "j->'$.a' = 1 AND dt LIKE 'day_%s %%'"}) {
      Options options = new Options(Map.of("where", sql.formatted(variable)));

      assertThatThrownBy(() -> options.requireNoVariablesInSql("where"))
          .hasMessageContaining("\"where\" still holds the variable " + variable + ".");
    }
  }

  @Test
  void acceptsDollarSignInDoubleQuotesOnlyAsIdentifier() {
    Options identifier = new Options(Map.of("where", "\"$os\" = 'a'"));
    Options text = new Options(Map.of("where", "j = '{\"day\": \"$bizdate\"}'"));

    assertThatCode(() -> identifier.requireNoVariablesInSql(true, "where"))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> identifier.requireNoVariablesInSql(false, "where"))
        .hasMessageContaining("$os");
    assertThatThrownBy(() -> text.requireNoVariablesInSql(true, "where"))
        .hasMessageContaining("$bizdate");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "j->'$[0]' = j->'$[last].address' AND j->'$.\"$oid\"' IS NULL",
        "jsonb_path_exists(j, '$.a ? (@ > $min)', '{\"min\": 1}')",
        "a = $$text$$ AND b = $tag$text$tag$",
        "v$session.id = `$id` AND price = '$5' AND name ~ '^a$'",
        "m = '{{1,2},{3,4}}' OR m = '{{a}}' OR m = '{{date,time}}'",
        "event = CONCAT('$', 'pageview')"
      })
  void acceptsOtherDollarSignsAndBracesInSql(String sql) {
    assertThatCode(() -> new Options(Map.of("where", sql)).requireNoVariablesInSql("where"))
        .doesNotThrowAnyException();
  }
}
