package io.eddy.benchmarks.compare;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A library on one of its drivers. */
record Contender(Library library, String driver) {
  Contender {
    if (!library.drivers.contains(driver)) {
      throw new IllegalArgumentException(
          library + " has no driver '" + driver + "'; it has " + library.drivers);
    }
  }

  /** From lists of drivers with commas between them, one of which may be empty. */
  static List<Contender> parse(String eddy, String netty) {
    var all = Stream.concat(parse(Library.EDDY, eddy), parse(Library.NETTY, netty)).toList();
    if (all.isEmpty()) throw new IllegalArgumentException("Name at least one driver");
    return all;
  }

  private static Stream<Contender> parse(Library library, String drivers) {
    return Arrays.stream(drivers.split(","))
        .filter(driver -> !driver.isEmpty())
        .distinct()
        .map(driver -> new Contender(library, driver));
  }

  @Override
  public String toString() {
    return library + " " + driver;
  }
}
