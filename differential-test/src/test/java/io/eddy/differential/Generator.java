package io.eddy.differential;

import static io.eddy.differential.Action.Call.AUTO_READ_OFF;
import static io.eddy.differential.Action.Call.AUTO_READ_ON;
import static io.eddy.differential.Action.Call.CLOSE;
import static io.eddy.differential.Action.Call.DISCONNECT;
import static io.eddy.differential.Action.Call.FIRE_EVENT;
import static io.eddy.differential.Action.Call.FIRE_EXCEPTION;
import static io.eddy.differential.Action.Call.FIRE_READ;
import static io.eddy.differential.Action.Call.FIRE_REGISTERED;
import static io.eddy.differential.Action.Call.FLUSH;
import static io.eddy.differential.Action.Call.READ;
import static io.eddy.differential.Action.Call.REMOVE_SELF;
import static io.eddy.differential.Action.Call.SHUTDOWN_OUTPUT;
import static io.eddy.differential.Action.Call.THROW;

import io.eddy.differential.Action.Add;
import io.eddy.differential.Action.Drive;
import io.eddy.differential.Action.Later;
import io.eddy.differential.Action.Payload;
import io.eddy.differential.Action.Peer;
import io.eddy.differential.Action.Position;
import io.eddy.differential.Action.Promise;
import io.eddy.differential.Action.Remove;
import io.eddy.differential.Action.Through;
import io.eddy.differential.Action.Write;
import io.eddy.differential.Handler.Hook;
import io.eddy.differential.Handler.Kind;
import io.eddy.differential.Handler.Moment;
import io.eddy.differential.Handler.Reaction;
import io.eddy.differential.Program.Option;
import io.eddy.differential.Program.Place;
import io.eddy.differential.Program.Step;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes a program from a seed. */
final class Generator {
  private final Medium medium;
  private final SplittableRandom random;

  /** With a second thread most orders are open, so such a program keeps to what has one outcome. */
  private final boolean offloading;

  private int handlers;
  private int writes;
  private int depth;

  private Generator(Medium medium, long seed) {
    this.medium = medium;
    random = new SplittableRandom(seed);
    offloading = medium != Medium.EMBEDDED && chance(25);
  }

  static Program program(Medium medium, long seed) {
    return new Generator(medium, seed).program();
  }

  private Program program() {
    Set<Option> options = EnumSet.noneOf(Option.class);
    if (chance(25)) options.add(Option.MANUAL_READ);
    if (medium != Medium.EMBEDDED && chance(50)) options.add(Option.ACCEPTED);
    if (medium.isSocket() && chance(35)) options.add(Option.HALF_CLOSURE);
    if (medium == Medium.LOCAL && chance(50)) options.add(Option.TWO_LOOPS);
    List<Action> preparation = some(1, 5, () -> chance(70) ? add(Position.LAST) : change());
    List<Action> onceOpen = offloading || chance(80) ? List.of() : some(1, 2, this::action);
    List<Step> steps = new ArrayList<>(some(2, 10, this::step));
    if (chance(70)) steps.add(ending());
    steps.addAll(some(0, 3, this::step));
    return new Program(options, preparation, onceOpen, steps);
  }

  private Step step() {
    if (medium == Medium.EMBEDDED)
      return new Step(Place.LOOP, some(1, 3, () -> chance(50) ? drive() : action()));
    if (chance(30))
      return new Step(Place.PEER, List.of(chance(70) ? Peer.SEND : oneOf(Peer.STALL, Peer.RESUME)));
    if (chance(8)) return new Step(Place.LOOP, List.of(write(Payload.DIRECT, 100)));
    // From another thread, the order of what follows depends on when the loop wakes.
    if (offloading || chance(25))
      return new Step(place(), chance(40) ? some(1, 4, this::write) : List.of(action()));
    return new Step(
        Place.LOOP, chance(12) ? List.of(write(Payload.LARGE)) : some(1, 4, this::action));
  }

  private Step ending() {
    if (medium == Medium.EMBEDDED) return new Step(Place.LOOP, List.of(oneOf(CLOSE, Drive.FINISH)));
    if (chance(40)) return new Step(place(), List.of(FLUSH, offloading ? CLOSE : end()));
    Action end =
        medium.isSocket() ? oneOf(Peer.HALF_CLOSE, Peer.HANG_UP, Peer.RESET) : Peer.HANG_UP;
    return new Step(Place.PEER, chance(30) ? List.of(Peer.SEND, end) : List.of(end));
  }

  private Place place() {
    return chance(offloading ? 60 : 20) ? Place.LOOP : Place.OTHER_THREAD;
  }

  private Action drive() {
    if (chance(50)) return oneOf(Drive.WRITE_INBOUND, Drive.WRITE_OUTBOUND, Drive.RUN_TASKS);
    Drive any = oneOf(Drive.values());
    return any == Drive.FINISH ? write(Payload.LARGE) : any;
  }

  private Action action() {
    int roll = random.nextInt(100);
    if (roll < 32) return write();
    if (roll < 42) return FLUSH;
    if (roll < 56) return oneOf(READ, AUTO_READ_ON, AUTO_READ_OFF);
    if (roll < 66) return oneOf(FIRE_READ, FIRE_EVENT, FIRE_EXCEPTION);
    if (roll < 69) return end();
    if (depth > 1) return FIRE_EVENT;
    if (roll < 86) return change();
    if (roll < 93) return new Through(name(), nested(this::action));
    return new Later(medium == Medium.EMBEDDED && chance(40), nested(this::action));
  }

  private Action end() {
    return medium.isSocket() && chance(40) ? SHUTDOWN_OUTPUT : oneOf(CLOSE, CLOSE, DISCONNECT);
  }

  private Action write() {
    // A local channel hands the array itself to its peer.
    Payload array = medium == Medium.LOCAL ? Payload.HEAP : Payload.REUSED_ARRAY;
    return write(
        chance(85)
            ? oneOf(Payload.HEAP, Payload.DIRECT, Payload.COMPOSITE, array)
            : oneOf(Payload.EMPTY, Payload.TEXT));
  }

  private Action write(Payload payload) {
    return write(payload, 2);
  }

  private Action write(Payload payload, int listenerPercent) {
    Promise promise =
        payload == Payload.LARGE || chance(87)
            ? Promise.NEW
            : offloading || chance(80)
                ? Promise.VOID
                : oneOf(Promise.CANCELLED, Promise.CANCELLED_AFTERWARDS);
    boolean listens = promise == Promise.NEW && !offloading && depth < 2 && chance(listenerPercent);
    List<Action> then = listens ? List.of(chance(40) ? CLOSE : nested(this::action)) : List.of();
    return new Write(writes++, payload, promise, chance(80), then);
  }

  private Action change() {
    return chance(30) ? new Remove(name()) : add(oneOf(Position.values()));
  }

  private Action add(Position position) {
    String base = position == Position.FIRST || position == Position.LAST ? "" : name();
    String name = chance(3) ? name() : "h" + handlers++;
    Kind kind =
        chance(50)
            ? Kind.DUPLEX
            : oneOf(Kind.INBOUND, Kind.INBOUND, Kind.OUTBOUND, Kind.INITIALIZER, Kind.DEFERRING);
    if (offloading && (kind == Kind.DEFERRING || kind == Kind.INITIALIZER)) kind = Kind.DUPLEX;
    boolean offloaded = offloading && chance(50);
    Supplier<Reaction> reaction =
        offloading
            ? () -> orderedReaction(offloaded)
            : kind == Kind.INITIALIZER ? this::setUp : this::reaction;
    List<Reaction> reactions = some(0, offloading ? 1 : 3, () -> nested(reaction));
    return new Add(position, base, new Handler(name, kind, offloaded, reactions));
  }

  private Reaction reaction() {
    Action action = chance(30) ? oneOf(THROW, REMOVE_SELF) : action();
    return new Reaction(oneOf(Moment.values()), oneOf(Hook.values()), action);
  }

  private Reaction orderedReaction(boolean offloaded) {
    return chance(60)
        ? new Reaction(
            Moment.BEFORE, oneOf(Hook.MESSAGE, Hook.EVENT), oneOf(write(), THROW, REMOVE_SELF))
        : new Reaction(Moment.BEFORE, offloaded && handlers == 2 ? Hook.ADDED : Hook.WRITE, THROW);
  }

  private Reaction setUp() {
    Action action =
        chance(70) ? add(Position.LAST) : oneOf(THROW, FIRE_REGISTERED, REMOVE_SELF, action());
    return new Reaction(Moment.BEFORE, Hook.ADDED, action);
  }

  private String name() {
    return "h" + random.nextInt(Math.max(1, handlers));
  }

  private <T> T nested(Supplier<T> part) {
    depth++;
    T made = part.get();
    depth--;
    return made;
  }

  private <T> List<T> some(int least, int most, Supplier<T> part) {
    return Stream.generate(part).limit(depth > 2 ? 0 : random.nextInt(least, most + 1)).toList();
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  @SafeVarargs
  private <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
