package io.eddy.differential;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs each program on both libraries. */
final class Comparison {
  private static final Duration TIME_TO_SHRINK = Duration.ofSeconds(10);

  record Outcome(Program program, Trace netty, Trace eddy) {
    /** Only what happens on Netty can end the comparison, or a fault could excuse itself. */
    int comparedSteps() {
      return Math.min(netty.comparableSteps(), eddy.length());
    }

    Set<Difference> met() {
      Set<Difference> met = netty.met();
      met.addAll(eddy.met());
      return met;
    }

    OptionalInt firstMismatch(int steps) {
      return IntStream.range(0, steps)
          .filter(step -> !netty.lanes(step).equals(eddy.lanes(step)))
          .findFirst();
    }

    boolean isStuck() {
      return netty.isStuck() || eddy.isStuck();
    }

    boolean agrees() {
      return !isStuck() && firstMismatch(comparedSteps()).isEmpty();
    }

    @Override
    public String toString() {
      OptionalInt step = firstMismatch(comparedSteps());
      String where =
          step.isPresent() ? "They differ in " + netty.title(step.getAsInt()) + ".\n" : "";
      return where + "Program:\n" + program + "Netty:\n" + netty + "Eddy:\n" + eddy;
    }
  }

  private final Runner netty;
  private final Runner eddy;

  Comparison(Runner netty, Runner eddy) {
    this.netty = netty;
    this.eddy = eddy;
  }

  Outcome run(Program program) {
    return new Outcome(program, netty.run(program), eddy.run(program));
  }

  /** Leaves out parts of the program for as long as the libraries still disagree. */
  Outcome shrink(Outcome failure) {
    Instant deadline = Instant.now().plus(TIME_TO_SHRINK);
    while (true) {
      Optional<Outcome> smaller =
          failure
              .program
              .smaller()
              .takeWhile(_ -> Instant.now().isBefore(deadline))
              .map(this::run)
              .filter(outcome -> !outcome.agrees())
              .findFirst();
      if (smaller.isEmpty()) return failure;
      failure = smaller.get();
    }
  }
}
