package io.eddy.differential;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The life of one channel. It is prepared before registration, then registered and connected, with
 * {@code onceOpen} in the listener of the last of those. Everything settles after each step.
 */
public record Program(
    Set<Option> options, List<Action> preparation, List<Action> onceOpen, List<Step> steps) {

  public enum Option {
    /** The channel comes from a listener, and not from a connect. */
    ACCEPTED,
    MANUAL_READ,
    HALF_CLOSURE,
    /** A local channel's peer has a loop of its own. */
    TWO_LOOPS
  }

  public enum Place {
    LOOP,
    OTHER_THREAD,
    PEER
  }

  public record Step(Place place, List<Action> actions) {
    Stream<Step> smaller() {
      return Shrinking.of(actions, Action::smaller).map(less -> new Step(place, less));
    }
  }

  public boolean has(Option option) {
    return options.contains(option);
  }

  Stream<Program> smaller() {
    return Stream.of(
            Shrinking.of(steps, Step::smaller)
                .map(less -> new Program(options, preparation, onceOpen, less)),
            Shrinking.of(preparation, Action::smaller)
                .map(less -> new Program(options, less, onceOpen, steps)),
            Shrinking.of(onceOpen, Action::smaller)
                .map(less -> new Program(options, preparation, less, steps)),
            options.stream().map(this::without))
        .flatMap(Function.identity());
  }

  private Program without(Option option) {
    Set<Option> rest = EnumSet.copyOf(options);
    rest.remove(option);
    return new Program(rest, preparation, onceOpen, steps);
  }

  @Override
  public String toString() {
    var text = new StringBuilder("  options " + options + "\n");
    preparation.forEach(action -> text.append("  before registration: " + action + "\n"));
    onceOpen.forEach(action -> text.append("  once open: " + action + "\n"));
    for (int i = 0; i < steps.size(); i++)
      text.append(
          "  step " + (i + 1) + ", " + steps.get(i).place + ": " + steps.get(i).actions + "\n");
    return text.toString();
  }
}
