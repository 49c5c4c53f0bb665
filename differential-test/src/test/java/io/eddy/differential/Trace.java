package io.eddy.differential;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a program saw. Within a step the order of each lane is compared, but not how lanes
 * interleave, since that is left to threads, the kernel or a {@link Difference}.
 */
public final class Trace {
  private static final String ASIDE = "(aside)";
  private static final int MOST_ENTRIES = 5_000;

  private record Entry(String lane, String text) {}

  private final List<String> titles = new ArrayList<>();
  private final List<List<Entry>> steps = new ArrayList<>();
  private final Set<Difference> met = EnumSet.noneOf(Difference.class);
  private int comparableSteps = Integer.MAX_VALUE;
  private boolean stuck;
  private int size;

  public synchronized void begin(String title) {
    titles.add(title);
    steps.add(new ArrayList<>());
  }

  public synchronized void note(String lane, String text) {
    if (size > MOST_ENTRIES) return;
    steps.getLast().add(new Entry(lane, text));
    if (++size == MOST_ENTRIES) stuck("the events stop");
  }

  /** The libraries may part ways here, for a reason that has a name. */
  public synchronized void meet(Difference difference) {
    met.add(difference);
    stopComparing();
  }

  /** This step and those after it are not compared. */
  public synchronized void stopComparing() {
    comparableSteps = Math.min(comparableSteps, steps.size() - 1);
  }

  public synchronized boolean isStillCompared() {
    return comparableSteps == Integer.MAX_VALUE;
  }

  /** Shows what the libraries do differently, without ending the comparison. */
  public synchronized void aside(Difference difference, String text) {
    met.add(difference);
    note(ASIDE, text);
  }

  /** Something that had to happen did not. No difference excuses that. */
  public synchronized void stuck(String awaited) {
    note("stuck", "gave up waiting until " + awaited);
    stuck = true;
  }

  public synchronized boolean isStuck() {
    return stuck;
  }

  public synchronized int size() {
    return size;
  }

  public synchronized int length() {
    return steps.size();
  }

  synchronized Set<Difference> met() {
    return EnumSet.copyOf(met);
  }

  synchronized int comparableSteps() {
    return Math.min(comparableSteps, steps.size());
  }

  synchronized Map<String, List<String>> lanes(int step) {
    return steps.get(step).stream()
        .filter(entry -> !entry.lane.equals(ASIDE))
        .collect(groupingBy(Entry::lane, mapping(Entry::text, toList())));
  }

  synchronized String title(int step) {
    return titles.get(step);
  }

  synchronized String describe(int step) {
    var text = new StringBuilder("  " + titles.get(step) + "\n");
    for (Entry entry : steps.get(step))
      text.append("    %-10s %s\n".formatted(entry.lane, entry.text));
    return text.toString();
  }

  @Override
  public synchronized String toString() {
    var text = new StringBuilder();
    for (int step = 0; step < steps.size(); step++) text.append(describe(step));
    return text.toString();
  }
}
