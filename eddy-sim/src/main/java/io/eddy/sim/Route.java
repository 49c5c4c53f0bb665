package io.eddy.sim;

/** The way from one host to another. */
final class Route {
  final Host from;
  final Host to;
  int version;
  boolean cut;
  boolean held;

  private final Engine engine;
  private Conditions conditions = Conditions.LAN;
  private long latency;
  private long jitter;
  private double nanosPerByte;
  private long busyUntil;

  Route(Engine engine, Host from, Host to) {
    this.engine = engine;
    this.from = from;
    this.to = to;
  }

  void conditions(Conditions next) {
    conditions = next;
    latency = next.latency().toNanos();
    jitter = next.jitter().toNanos();
    nanosPerByte = 1e9 / next.bytesPerSecond();
  }

  /** Sends a packet now, and returns when it arrives. */
  long transmit(int bytes) {
    engine.network.refresh(this);
    busyUntil = Math.max(busyUntil, engine.now()) + (long) (bytes * nanosPerByte);
    return busyUntil + latency + (long) (engine.random.nextDouble() * jitter);
  }

  /** How long the packets sent so far will take to leave. */
  long queueNanos() {
    return busyUntil - engine.now();
  }

  /** If the route is held, keeps the event until that may have changed, and returns true. */
  boolean holds(Event arrival) {
    engine.network.refresh(this);
    if (held) engine.network.hold(arrival);
    return held;
  }

  /** Decides the fate of a packet that is arriving now, and that is not held. */
  boolean loses() {
    return cut || to.life().isPowerless() || engine.chance(conditions.loss());
  }

  /** Whether a packet, or else its answer, is sure to be lost. */
  boolean isSevered() {
    Route back = back();
    engine.network.refresh(this);
    engine.network.refresh(back);
    return cut || back.cut;
  }

  boolean repeats() {
    return engine.chance(conditions.duplication());
  }

  Route back() {
    return engine.network.route(to, from);
  }
}
