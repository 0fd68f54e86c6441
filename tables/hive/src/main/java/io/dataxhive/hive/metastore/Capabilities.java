package io.dataxhive.hive.metastore;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out what one metastore can do, each ability when it is first needed, and logs it. */
public final class Capabilities {
  private static final Logger LOG = LoggerFactory.getLogger(Capabilities.class);

  /** For the whole JVM, as a stream connects anew for each commit. */
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  private final String address;
  private final Predicate<String> knowsSetting;
  private final Map<Capability, Boolean> known = new ConcurrentHashMap<>();

  Capabilities(String address, Predicate<String> knowsSetting) {
    this.address = address;
    this.knowsSetting = knowsSetting;
  }

  /** For an ability that only a call can show, this is false until such a call has worked. */
  public boolean has(Capability capability) {
    if (capability.setting != null && !known.containsKey(capability)) {
      record(
          capability, knowsSetting.test(capability.setting), "the setting " + capability.setting);
    }
    return known.getOrDefault(capability, false);
  }

  /**
   * Makes a call that needs the ability, unless the metastore is known to lack it. A site file can
   * name a setting that its server ignores, so the call has the last word.
   *
   * @param call returns false if the server has no such method
   * @return whether the call was carried out
   */
  boolean attempt(Capability capability, BooleanSupplier call) {
    if (!has(capability) && known.containsKey(capability)) {
      return false;
    }
    boolean worked = call.getAsBoolean();
    if (worked != has(capability) || !known.containsKey(capability)) {
      record(capability, worked, "its answer to a call");
    }
    return worked;
  }

  private void record(Capability capability, boolean present, String evidence) {
    known.put(capability, present);
    String line =
        String.format(
            "The metastore at %s %s %s, judging by %s",
            address, present ? "supports" : "does not support", capability.description, evidence);
    if (LOGGED.add(line)) {
      LOG.info(line);
    }
  }
}
