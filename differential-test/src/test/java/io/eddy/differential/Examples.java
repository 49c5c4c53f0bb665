package io.eddy.differential;

import static io.eddy.differential.Action.Call.AUTO_READ_OFF;
import static io.eddy.differential.Action.Call.AUTO_READ_ON;
import static io.eddy.differential.Action.Call.CLOSE;
import static io.eddy.differential.Action.Call.FIRE_EVENT;
import static io.eddy.differential.Action.Call.FLUSH;
import static io.eddy.differential.Action.Call.SHUTDOWN_OUTPUT;
import static io.eddy.differential.Action.Call.THROW;
import static io.eddy.differential.Handler.Moment.AFTER;
import static io.eddy.differential.Handler.Moment.BEFORE;
import static io.eddy.differential.Medium.EMBEDDED;
import static io.eddy.differential.Medium.EPOLL;
import static io.eddy.differential.Medium.IO_URING;
import static io.eddy.differential.Medium.LOCAL;
import static io.eddy.differential.Medium.NIO;

import io.eddy.differential.Action.Add;
import io.eddy.differential.Action.Later;
import io.eddy.differential.Action.Payload;
import io.eddy.differential.Action.Peer;
import io.eddy.differential.Action.Position;
import io.eddy.differential.Action.Promise;
import io.eddy.differential.Action.Remove;
import io.eddy.differential.Action.Write;
import io.eddy.differential.Handler.Hook;
import io.eddy.differential.Handler.Reaction;
import io.eddy.differential.Program.Option;
import io.eddy.differential.Program.Place;
import io.eddy.differential.Program.Step;
import java.util.List;
import java.util.Set;

/** For each named difference, a program that shows it. */
final class Examples {
  record Example(Medium medium, Program program) {
    Example(Medium medium, List<Action> preparation, Step... steps) {
      this(medium, new Program(Set.of(), preparation, List.of(), List.of(steps)));
    }

    Example with(Option... options) {
      return new Example(
          medium, new Program(Set.of(options), program.preparation(), List.of(), program.steps()));
    }
  }

  private static final List<Action> ONE_HANDLER = List.of(handler("a"));
  private static final Action WRITE = write(0, Payload.HEAP, false);
  private static final Action SEND = write(1, Payload.HEAP, true);

  private Examples() {}

  static Example of(Difference difference) {
    return switch (difference) {
      case CLOSE_SENDS_WHAT_WAS_WRITTEN -> new Example(NIO, ONE_HANDLER, onLoop(WRITE, CLOSE));
      case END_OF_INPUT_PASSES_HANDLERS ->
          new Example(NIO, List.of(offloaded("a")), peer(Peer.HANG_UP));
      case UNREAD_INPUT_IS_DISCARDED ->
          new Example(EPOLL, ONE_HANDLER, peer(Peer.SEND), onLoop(CLOSE)).with(Option.MANUAL_READ);
      case FLUSHES_ARE_JOINED ->
          new Example(
              NIO,
              ONE_HANDLER,
              onLoop(new Later(false, FLUSH), write(0, Payload.HEAP, true, FIRE_EVENT), FLUSH));
      case LISTENER_ORDER ->
          new Example(EMBEDDED, ONE_HANDLER, onLoop(write(0, Payload.LARGE, true, CLOSE)));
      case WRITE_IS_FINAL ->
          new Example(
              NIO,
              ONE_HANDLER,
              onLoop(
                  new Write(0, Payload.HEAP, Promise.CANCELLED_AFTERWARDS, false, List.of()),
                  FLUSH));
      case VOID_FAILURES_ARE_EVENTS ->
          new Example(
              NIO, ONE_HANDLER, onLoop(new Write(0, Payload.TEXT, Promise.VOID, true, List.of())));
      case FAILED_SEND ->
          new Example(
                  NIO,
                  ONE_HANDLER,
                  peer(Peer.SEND),
                  peer(Peer.RESET),
                  onLoop(WRITE, SEND, write(2, Payload.HEAP, true)))
              .with(Option.MANUAL_READ);
      case FLUSH_WAITS_FOR_CONNECT ->
          new Example(NIO, List.of(handler("a", after(Hook.CONNECT, SEND))));
      case FAILED_CONNECT_CLOSES ->
          new Example(LOCAL, List.of(handler("a", after(Hook.CONNECT, THROW))));
      case SHUTDOWN_IS_FORGIVING ->
          new Example(NIO, ONE_HANDLER, onLoop(SHUTDOWN_OUTPUT), onLoop(SHUTDOWN_OUTPUT));
      case AUTO_READ_STOPS_AT_ONCE ->
          new Example(
              EPOLL,
              ONE_HANDLER,
              new Step(Place.OTHER_THREAD, List.of(AUTO_READ_OFF)),
              peer(Peer.SEND));
      case AUTO_READ_GOES_ON ->
          new Example(
              LOCAL,
              List.of(),
              onLoop(handler("a", before(Hook.READ, THROW))),
              peer(Peer.SEND),
              peer(Peer.SEND));
      case END_WAITS_BEHIND_INPUT ->
          new Example(EPOLL, ONE_HANDLER, peer(Peer.SEND), peer(Peer.HALF_CLOSE))
              .with(Option.MANUAL_READ);
      case RESET_CLOSES ->
          new Example(NIO, ONE_HANDLER, peer(Peer.RESET)).with(Option.HALF_CLOSURE);
      case INACTIVE_NEEDS_ACTIVE ->
          new Example(NIO, List.of(handler("a", after(Hook.ADDED, CLOSE)))).with(Option.ACCEPTED);
      case ONE_ORDER_ON_EVERY_DRIVER -> new Example(IO_URING, ONE_HANDLER, onLoop(CLOSE));
      case LOCAL_KEEPS_MESSAGES ->
          new Example(LOCAL, ONE_HANDLER, peer(Peer.SEND), peer(Peer.SEND), onLoop(AUTO_READ_ON))
              .with(Option.MANUAL_READ);
      case LOCAL_DELIVERS_LATER ->
          new Example(LOCAL, ONE_HANDLER, onLoop(write(0, Payload.REUSED_ARRAY, true)));
      case HELD_CLOSE_KEEPS_TIMERS -> {
        Action twoTimers = new Later(true, new Later(true, FIRE_EVENT));
        Action refuser = handler("a", before(Hook.CLOSE, twoTimers), before(Hook.CLOSE, THROW));
        yield new Example(EMBEDDED, List.of(refuser, handler("b")), onLoop(CLOSE));
      }
      case LATE_HANDLERS_ARE_REMOVED ->
          new Example(EMBEDDED, List.of(handler("a", after(Hook.REMOVED, handler("b")))));
      case BOTH_FAILURES_ARE_REPORTED ->
          new Example(
              EMBEDDED,
              List.of(
                  handler("a"),
                  handler("b", after(Hook.ADDED, THROW), after(Hook.REMOVED, THROW))));
      case INITIALIZER_MAY_BE_GONE ->
          new Example(
              EMBEDDED,
              List.of(
                  handler("a"),
                  add(new Handler("b", Handler.Kind.INITIALIZER, false, List.of())),
                  new Remove("b")));
      case OFFLOADED_CALLS_DO_NOT_NEST ->
          new Example(
              NIO,
              List.of(offloaded("a"), offloaded("b", after(Hook.MESSAGE, SEND))),
              peer(Peer.SEND));
    };
  }

  private static Action handler(String name, Reaction... reactions) {
    return add(new Handler(name, Handler.Kind.DUPLEX, false, List.of(reactions)));
  }

  private static Action offloaded(String name, Reaction... reactions) {
    return add(new Handler(name, Handler.Kind.DUPLEX, true, List.of(reactions)));
  }

  private static Action add(Handler handler) {
    return new Add(Position.LAST, "", handler);
  }

  private static Reaction before(Hook hook, Action action) {
    return new Reaction(BEFORE, hook, action);
  }

  private static Reaction after(Hook hook, Action action) {
    return new Reaction(AFTER, hook, action);
  }

  private static Action write(int id, Payload payload, boolean flush, Action... then) {
    return new Write(id, payload, Promise.NEW, flush, List.of(then));
  }

  private static Step onLoop(Action... actions) {
    return new Step(Place.LOOP, List.of(actions));
  }

  private static Step peer(Peer action) {
    return new Step(Place.PEER, List.of(action));
  }
}
