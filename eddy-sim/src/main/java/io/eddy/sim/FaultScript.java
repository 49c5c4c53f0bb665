package io.eddy.sim;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The faults that a simulation's chaos has caused and, in a replay, those that it is to cause. */
final class FaultScript {
  private record Caused(Strike strike, long time, List<Fault> faults) {
    @Override
    public String toString() {
      String what = faults.stream().map(Fault::toString).collect(Collectors.joining(" and "));
      boolean hasLength = strike.length() != Strike.THROUGHOUT && strike.kind() != Chaos.Kind.RESET;
      String length = hasLength ? " for " + Trace.clock(strike.length() * 1000) : "";
      return Trace.clock(time) + ": " + what + length;
    }
  }

  /** For each chaos, the longest fault that its settings allow, in microseconds. */
  final Map<Integer, Long> limits = new HashMap<>();

  private final @Nullable List<Strike> given;
  private final List<Caused> caused = new ArrayList<>();

  FaultScript(@Nullable List<Strike> given) {
    this.given = given;
  }

  /** Returns null if that chaos draws its own. */
  @Nullable Iterator<Strike> givenTo(int chaos) {
    if (given == null) return null;
    return given.stream()
        .filter(strike -> strike.chaos() == chaos)
        .sorted(Comparator.comparingLong(Strike::at))
        .iterator();
  }

  void caused(Strike strike, long time, List<Fault> faults) {
    caused.add(new Caused(strike, time, faults));
  }

  List<Strike> strikes() {
    return caused.stream()
        .map(Caused::strike)
        .sorted(Comparator.comparingLong(Strike::at))
        .toList();
  }

  List<String> descriptions() {
    return caused.stream().map(Caused::toString).toList();
  }
}
