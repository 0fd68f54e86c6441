package io.dataxhive.cli;

import io.dataxhive.runtime.table.Catalog;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** datax-hive status. */
@Command(
    name = "status",
    description = "Shows the state of a job's tables in Hive. It changes nothing.",
    footer = "  datax-hive status shop.json")
final class StatusCommand implements Callable<Integer> {
  @Mixin private JobArguments arguments;

  @Override
  public Integer call() {
    StatusTable table = StatusTable.collect(arguments.readJob(), Catalog::getStatus);
    table.print();
    return table.getExitCode();
  }
}
