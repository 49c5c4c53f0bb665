package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;
import static java.util.Objects.requireNonNull;

import io.eddy.handler.ssl.OpenSslServerSessionContext;
import io.eddy.handler.ssl.OpenSslSessionTicketKey;
import io.eddy.util.internal.Checks;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A server's resumption. Sessions travel in tickets; only those of TLS 1.2 clients that take no
 * ticket stay in OpenSSL's cache.
 */
final class ServerSessions extends OpenSslServerSessionContext {
  static final int DEFAULT_TIMEOUT_SECONDS = 24 * 60 * 60;

  /** RFC 8446, section 4.6.1. */
  private static final int MAX_TIMEOUT_SECONDS = 7 * DEFAULT_TIMEOUT_SECONDS;

  final TicketKeys ticketKeys = new TicketKeys(System::nanoTime, this::lifetimeSeconds);
  private final NativeContext context;
  private volatile int size = 20_480;
  private volatile int timeout = DEFAULT_TIMEOUT_SECONDS;
  private volatile boolean enabled = true;
  private volatile byte[] idContext = {};

  ServerSessions(NativeContext context) {
    this.context = context;
  }

  synchronized void apply() {
    context.ifAlive(pointer -> {
      SSL_CTX_set_timeout.call(pointer, lifetimeSeconds());
      context.control(SSL_CTRL_SET_SESS_CACHE_SIZE, size);
      context.control(
          SSL_CTRL_SET_SESS_CACHE_MODE, enabled ? SSL_SESS_CACHE_SERVER : SSL_SESS_CACHE_OFF);
    });
  }

  /** A timeout of zero means no limit of the program's. */
  int lifetimeSeconds() {
    int seconds = timeout;
    return seconds == 0 ? MAX_TIMEOUT_SECONDS : Math.min(seconds, MAX_TIMEOUT_SECONDS);
  }

  byte[] idContext() {
    return idContext;
  }

  @Override
  public boolean setSessionIdContext(byte[] context) {
    idContext = context.clone();
    return true;
  }

  @Override
  public void setTicketKeys(OpenSslSessionTicketKey... keys) {
    ticketKeys.set(List.of(keys));
  }

  @Override
  public void setSessionCacheEnabled(boolean enabled) {
    this.enabled = enabled;
    apply();
  }

  @Override
  public boolean isSessionCacheEnabled() {
    return enabled;
  }

  @Override
  public void setSessionTimeout(int seconds) {
    timeout = Checks.notNegative(seconds, "seconds");
    apply();
  }

  @Override
  public int getSessionTimeout() {
    return timeout;
  }

  @Override
  public void setSessionCacheSize(int size) {
    this.size = Checks.notNegative(size, "size");
    apply();
  }

  @Override
  public int getSessionCacheSize() {
    return size;
  }

  @Override
  public @Nullable SSLSession getSession(byte[] sessionId) {
    requireNonNull(sessionId, "sessionId");
    return null;
  }

  @Override
  public Enumeration<byte[]> getIds() {
    return Collections.emptyEnumeration();
  }
}
