package io.eddy.sim;

import static io.eddy.sim.agent.Hook.Kind.BEFORE;

import io.eddy.sim.agent.Hook;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** Keeps a simulation from the real network and the real process: by answering, or by failing. */
final class EscapeHooks {
  private static final String OUTSIDE = "If the test itself needs this, use Simulation.outside()";

  private EscapeHooks() {}

  /** The JDK gets here with names, and not with literal addresses. */
  @Hook(kind = BEFORE, at = "java/net/InetAddress.getAllByName0(Ljava/lang/String;Z")
  static InetAddress @Nullable [] lookUp(String name) throws UnknownHostException {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) return null;
    Host asker = scheduler.life().host;
    if (asker.lookupNanos > 0) scheduler.giveWay(asker.lookupNanos);
    return new InetAddress[] {scheduler.engine.network.lookUp(asker, name)};
  }

  @Hook(kind = BEFORE, at = "java/net/InetAddress.getHostFromNameService")
  static @Nullable String nameOf(InetAddress address) {
    Scheduler scheduler = Scheduler.current();
    return scheduler == null ? null : scheduler.engine.network.nameOf(address);
  }

  @Hook(kind = BEFORE, at = "java/net/InetAddress.getLocalHost")
  static @Nullable InetAddress localHost() {
    Scheduler scheduler = Scheduler.current();
    return scheduler == null ? null : scheduler.life().host.address();
  }

  @Hook(
      kind = BEFORE,
      at = {
        "sun/nio/ch/Net.socket(",
        "sun/nio/ch/Net.serverSocket(",
        "sun/nio/ch/UnixDomainSockets.socket(",
        "java/nio/channels/spi/AbstractSelector.<init>"
      })
  static void opensSocket() {
    refuse("opened a real socket or selector", "Only Eddy's channels are simulated. " + OUTSIDE);
  }

  /** These would block every thread of the simulation, or wait for the JDK's real poller. */
  @Hook(
      kind = BEFORE,
      at = {
        "sun/nio/ch/NioSocketImpl.read(",
        "sun/nio/ch/NioSocketImpl.write(",
        "sun/nio/ch/NioSocketImpl.accept(",
        "sun/nio/ch/Poller.poll(IIJ"
      })
  static void usesSocket() {
    refuse("used a real socket", "Only Eddy's channels are simulated. " + OUTSIDE);
  }

  @Hook(kind = BEFORE, at = "java/io/FileInputStream.read(")
  static void readsFile(FileInputStream in) throws IOException {
    if (in.getFD() == FileDescriptor.in)
      refuse("read the real standard input", "Give it one with System.setIn(). " + OUTSIDE);
  }

  @Hook(kind = BEFORE, at = "java/lang/ProcessBuilder.start(")
  static void startsProcess() {
    refuse("started a real process", OUTSIDE);
  }

  @Hook(
      kind = BEFORE,
      at = {"java/lang/Runtime.exit(", "java/lang/Runtime.halt("})
  static void exits() {
    // The test itself may end the JVM, as a program that prints its verdict does.
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null && scheduler.engine.runningLife() == null) scheduler.isOutside = true;
    refuse("tried to end the JVM", "Stop a host with sim.faults().kill(host)");
  }

  /** A host ends by a crash, which runs no hook. Kept, one would keep the whole run in memory. */
  @Hook(kind = BEFORE, at = "java/lang/Runtime.addShutdownHook")
  static boolean addsShutdownHook() {
    Scheduler scheduler = Scheduler.current();
    return scheduler != null
        && scheduler.engine.runningLife() != null
        && !ThreadHooks.isInitializingSharedClass();
  }

  private static void refuse(String what, String remedy) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler != null) throw scheduler.engine.escape(what, remedy);
  }
}
