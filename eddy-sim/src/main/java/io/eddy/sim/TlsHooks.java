package io.eddy.sim;

import static io.eddy.sim.agent.Hook.Kind.BEFORE;
import static io.eddy.sim.agent.Hook.Kind.RESULT;
import static io.eddy.sim.agent.Internals.call;
import static io.eddy.sim.agent.Internals.constructor;
import static io.eddy.sim.agent.Internals.field;
import static io.eddy.sim.agent.Internals.type;
import static java.util.Objects.requireNonNull;

import io.eddy.sim.agent.Hook;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import javax.net.ssl.SSLSessionContext;

/** What the JDK's TLS needs in order to replay, beyond the clock and random numbers. */
final class TlsHooks {
  private static final String CONTEXT = "sun/security/ssl/SSLContextImpl";
  private static final String HANDSHAKE = "sun/security/ssl/.*";
  private static final MethodHandle NEW_SESSIONS =
      constructor(type("sun.security.ssl.SSLSessionContextImpl"), boolean.class);
  private static final Class<?> VALIDITY = type("sun.security.x509.CertificateValidity");
  private static final VarHandle NOT_BEFORE = field(VALIDITY, "notBefore");
  private static final VarHandle NOT_AFTER = field(VALIDITY, "notAfter");

  private TlsHooks() {}

  @Hook(kind = RESULT, at = CONTEXT + ".engineGetServerSessionContext", inJdk = HANDSHAKE)
  static SSLSessionContext serverSessions(SSLSessionContext shared) {
    return hostsCopyOf(shared, true);
  }

  @Hook(kind = RESULT, at = CONTEXT + ".engineGetClientSessionContext", inJdk = HANDSHAKE)
  static SSLSessionContext clientSessions(SSLSessionContext shared) {
    return hostsCopyOf(shared, false);
  }

  /** Hosts and runs may share a context. They must not share its sessions or its ticket keys. */
  private static SSLSessionContext hostsCopyOf(SSLSessionContext shared, boolean isServer) {
    Scheduler scheduler = Scheduler.current();
    if (scheduler == null) return shared;
    return scheduler
        .life()
        .own(
            shared,
            () -> {
              var copy = (SSLSessionContext) requireNonNull(call(NEW_SESSIONS, isServer));
              copy.setSessionTimeout(shared.getSessionTimeout());
              copy.setSessionCacheSize(shared.getSessionCacheSize());
              return copy;
            });
  }

  /** A certificate that was dated by the real clock is judged as if the run had begun just now. */
  @Hook(kind = BEFORE, at = "sun/security/x509/CertificateValidity.valid(Ljava")
  @SuppressWarnings("JavaUtilDate")
  static boolean isValidByRealClock(Object validity, Date when) {
    if (Scheduler.current() == null) return false;
    long sinceStart =
        Duration.between(HostClock.START, Instant.ofEpochMilli(when.getTime())).toMillis();
    long shifted = System.currentTimeMillis() + sinceStart;
    return ((Date) NOT_BEFORE.get(validity)).getTime() <= shifted
        && shifted <= ((Date) NOT_AFTER.get(validity)).getTime();
  }
}
