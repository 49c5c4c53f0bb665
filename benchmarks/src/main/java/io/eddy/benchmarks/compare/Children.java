package io.eddy.benchmarks.compare;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One running process for each contender. */
final class Children implements AutoCloseable {
  private final Map<Contender, Child> children = new LinkedHashMap<>();

  /** If one fails to start, the benchmark ends, and the others exit as their input closes. */
  Children(List<Contender> contenders, Turns.Step<Child> start) throws IOException {
    for (Contender contender : contenders) children.put(contender, start.take(contender));
  }

  Child get(Contender contender) {
    return requireNonNull(children.get(contender));
  }

  Collection<Child> all() {
    return children.values();
  }

  @Override
  public void close() {
    all().forEach(Child::close);
  }
}
