package io.dataxhive.datax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.TaskPluginCollector;
import com.alibaba.datax.common.util.Configuration;
import io.dataxhive.api.LoadException;
import io.dataxhive.datax.host.TaskHost;
import io.dataxhive.sandbox.runner.Collector;
import io.dataxhive.sandbox.runner.CommunicationTool;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TaskHostTest {
  /** The collector of a DataX that keeps the names of its counters somewhere else. */
  public static final class OtherCollector extends TaskPluginCollector {
    public Configuration getConfiguration() {
      return null;
    }

    public OtherCollector getCommunication() {
      return this;
    }

    public Long getLongCounter(String name) {
      return 0L;
    }

    @Override
    public void collectDirtyRecord(Record record, Throwable cause, String message) {}
  }

  @Test
  void aHostThatDoesNotNameItsCounterOfDroppedRowsIsRefused() {
    assertThatThrownBy(() -> new TaskHost(new OtherCollector()))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("dirty-row count", "CommunicationTool");
  }

  private static double rowsPerSecond(Map<String, Object> core) {
    Configuration job =
        Configuration.from(
            Map.of("core", core, "job", Map.of("setting", Map.of("speed", Map.of("record", 600)))));
    return new TaskHost(
            new Collector(
                job,
                new Collector.Counters(),
                CommunicationTool.WRITE_FAILED_RECORDS,
                new AtomicLong()))
        .channelSpeed("record");
  }

  @Test
  void aChannelsLimitComesFromWhereItsReleaseOfDataxTakesIt() {
    Map<String, Object> transport = Map.of("channel", Map.of("speed", Map.of("record", 50)));

    assertThat(rowsPerSecond(Map.of("transport", transport))).isEqualTo(50);
    assertThat(
            rowsPerSecond(
                Map.of("transport", transport, "container", Map.of("job", Map.of("channel", 3)))))
        .isEqualTo(200);
  }
}
