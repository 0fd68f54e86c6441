package io.dataxhive.cli;

import io.dataxhive.api.LoadException;
import io.dataxhive.runtime.table.Catalog;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** datax-hive recover. */
@Command(
    name = "recover",
    description = "Rolls back what killed jobs have left in a job's tables. It loads nothing.",
    footer = "  datax-hive recover shop.json")
final class RecoverCommand implements Callable<Integer> {
  @Mixin private JobArguments arguments;

  @Override
  public Integer call() {
    StatusTable table = StatusTable.collect(arguments.readJob(), Catalog::recover);
    table.print();
    if (table.hasOrphanedResources()) {
      throw LoadException.conflict(
          "Not everything under ORPHANED could be removed. The warnings above have the cause.");
    }
    return table.getExitCode();
  }
}
