package io.eddy.sim;

import static io.eddy.sim.agent.Hook.Kind.AFTER;
import static io.eddy.sim.agent.Hook.Kind.BEFORE;
import static io.eddy.sim.agent.Hook.Kind.INSTEAD;
import static io.eddy.sim.agent.Hook.Kind.RESULT;
import static io.eddy.sim.agent.Internals.field;
import static io.eddy.sim.agent.Internals.type;

import io.eddy.sim.agent.Hook;
import io.eddy.sim.agent.ProcessLoader;
import java.lang.invoke.VarHandle;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Draws from the seed whatever the JDK would leave to chance. A seed of a program's own holds. */
final class RandomHooks {
  private static final String LOCAL = "java/util/concurrent/ThreadLocalRandom";
  private static final VarHandle STATE = field(Random.class, "seed");
  private static final VarHandle SPI = field(SecureRandom.class, "secureRandomSpi");
  private static final Class<?> SHA1_PRNG = type("sun.security.provider.SecureRandom");
  private static final VarHandle SHA1_PRNG_STATE = field(SHA1_PRNG, "state");

  /** Enough to tell the JDK's uses of a SecureRandom apart. */
  private static final int CALLER_FRAMES = 12;

  /** As a Random's state, it says that the program gave no seed. */
  private static final class Unseeded extends AtomicLong {
    private static final long serialVersionUID = 1;

    Unseeded(long state) {
      super(state);
    }
  }

  static {
    // The JDK may have made these before the agent came.
    field(Collections.class, "r").set((Random) null); // The next shuffle makes it anew.
    for (String math : List.of("java.lang.Math", "java.lang.StrictMath")) {
      Class<?> holder = type(math + "$RandomNumberGeneratorHolder");
      madeWithoutSeed((Random) field(holder, "randomNumberGenerator").get());
    }
  }

  private RandomHooks() {}

  private static @Nullable SplittableRandom stream(Class<?> purpose) {
    Scheduler scheduler = Scheduler.current();
    return scheduler == null ? null : scheduler.life().entropy(purpose);
  }

  /** Such a Random may sit in a static field, so its own state cannot be what a run draws on. */
  @Hook(kind = AFTER, at = "java/util/Random.<init>()")
  static void madeWithoutSeed(Random random) {
    if (STATE.get(random) instanceof AtomicLong state) STATE.set(random, new Unseeded(state.get()));
  }

  @Hook(kind = AFTER, at = "java/util/Random.setSeed")
  static void seeded(Random random) {
    if (STATE.get(random) instanceof Unseeded state) STATE.set(random, new AtomicLong(state.get()));
  }

  @Hook(kind = BEFORE, at = "java/util/Random.next(I)")
  static @Nullable Integer nextBits(Random random, int bits) {
    SplittableRandom stream = stream(Random.class);
    if (stream == null || !(STATE.get(random) instanceof Unseeded)) return null;
    return stream.nextInt() >>> (Integer.SIZE - bits);
  }

  @Hook(kind = BEFORE, at = LOCAL + ".nextSeed")
  static @Nullable Long nextLocalSeed() {
    SplittableRandom stream = stream(Random.class);
    return stream == null ? null : stream.nextLong();
  }

  /**
   * Fork-join pools choose their queues by these. A constant, since any map may ask at any time.
   */
  @Hook(
      kind = BEFORE,
      at = {LOCAL + ".getProbe", LOCAL + ".nextSecondarySeed"})
  static @Nullable Integer probe() {
    return Scheduler.current() == null ? null : 0x1E3779B9;
  }

  /** The newer generators take their default seeds from a shared counter. */
  @Hook(
      kind = RESULT,
      at = "java/util/concurrent/atomic/AtomicLong.getAndAdd",
      inJdk = "java/util/SplittableRandom|jdk/internal/random/.*")
  static long defaultSeed(long real) {
    SplittableRandom stream = stream(Random.class);
    return stream == null ? real : stream.nextLong();
  }

  /**
   * Each chain of callers has a stream of its own. The JDK draws some secrets only once in a JVM's
   * life, and the run in which it does must match the others.
   */
  @Hook(kind = BEFORE, at = "java/security/SecureRandom.nextBytes([B")
  static boolean nextSecureBytes(SecureRandom random, byte[] bytes) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) return false;
    Object spi = SPI.get(random);
    // This one is repeatable once it has a seed, and programs derive keys with it.
    if (SHA1_PRNG.isInstance(spi) && SHA1_PRNG_STATE.get(spi) != null) return false;
    Life life = scheduler.life();
    Map<Long, SplittableRandom> streams = life.own(SecureRandom.class, HashMap::new);
    streams.computeIfAbsent(hashOfCallers(), life::newEntropy).nextBytes(bytes);
    return true;
  }

  @Hook(kind = BEFORE, at = "java/security/SecureRandom.generateSeed")
  static byte @Nullable [] secureSeed(SecureRandom random, int length) {
    if (Scheduler.current() == null || length < 0) return null;
    byte[] seed = new byte[length];
    return nextSecureBytes(random, seed) ? seed : null;
  }

  private static long hashOfCallers() {
    return StackWalker.getInstance()
        .walk(frames ->
            frames
                .limit(CALLER_FRAMES)
                .mapToLong(frame -> frame.getMethodName().hashCode())
                .reduce(0, (hash, frame) -> 31 * hash + frame));
  }

  /** The {@code hashCode()} that a {@link ProcessLoader} adds calls this with its last answer. */
  @Hook(
      kind = INSTEAD,
      at = {})
  static int seededHash(int known) {
    if (known != 0) return known;
    SplittableRandom stream = stream(Object.class);
    return (stream == null ? ThreadLocalRandom.current() : stream).nextInt(1, Integer.MAX_VALUE);
  }

  @Hook(kind = INSTEAD, at = "java/lang/System.identityHashCode", inJdk = "java/lang/Enum")
  static int enumHash(Object constant) {
    return constant.getClass().getClassLoader() instanceof ProcessLoader
        ? ((Enum<?>) constant).name().hashCode()
        : System.identityHashCode(constant);
  }
}
