package io.dataxhive.datax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.datax.core.transport.channel.memory.MemoryChannel;
import com.alibaba.datax.core.transport.exchanger.BufferedRecordExchanger;
import io.dataxhive.api.options.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import org.junit.jupiter.api.Test;

class ThreadChoiceTest {
  private final List<String> log = new ArrayList<>();
  private final BufferedRecordExchanger channel = new BufferedRecordExchanger(new AtomicLong());

  private ThreadChoice choice(int cores, Map<String, ?> options) {
    return new ThreadChoice(new Options(options), cores, log::add);
  }

  @Test
  void aKnownChannelIsTappedWhereCoresAreShortAndTheLogSaysSoOnce() {
    ThreadChoice choice = choice(5, Map.of());
    assertThat(choice.tap(channel, 2)).isPresent();
    assertThat(choice.tap(channel, 2)).isPresent();
    assertThat(log).singleElement().asString().contains("reader's thread", "writeOnReaderThread");
  }

  @Test
  void enoughCoresNeedNoTap() {
    assertThat(choice(6, Map.of()).tap(channel, 2)).isEmpty();
    assertThat(log).singleElement().asString().contains("writer's thread", "cores: 6");
  }

  @Test
  void aJobCanTurnTheTapOff() {
    assertThat(choice(1, Map.of("writeOnReaderThread", false)).tap(channel, 1)).isEmpty();
    assertThat(log).singleElement().asString().contains("\"writeOnReaderThread\" is false");
  }

  @Test
  void anotherExchangerIsLeftAlone() {
    assertThat(choice(1, Map.of()).tap(() -> null, 1)).isEmpty();
    assertThat(log).singleElement().asString().contains("does not know", "ThreadChoiceTest");
  }

  @Test
  void aFieldThatIsMissingOrOfAnotherTypeIsNamed() {
    for (String field : List.of("notSufficient", "lock")) {
      assertThatThrownBy(() -> ChannelTap.read(new MemoryChannel(), field, Condition.class))
          .hasMessageEndingWith("MemoryChannel has no Condition in a field named " + field);
    }
  }
}
