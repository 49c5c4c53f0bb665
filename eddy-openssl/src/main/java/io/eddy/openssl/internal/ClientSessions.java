package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Libssl.*;
import static java.util.Objects.requireNonNull;

import io.eddy.handler.ssl.OpenSslSessionContext;
import io.eddy.handler.ssl.OpenSslSessionTicketKey;
import io.eddy.util.internal.Checks;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Predicate;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** A client's newest session with each server. Their secrets stay in OpenSSL's memory. */
final class ClientSessions extends OpenSslSessionContext {
  /** A resumed session is not checked again, so it serves only a connection that asks the same. */
  record Key(
      String host,
      int port,
      List<SNIServerName> serverNames,
      @Nullable String endpointIdentification,
      List<String> protocols,
      List<String> cipherSuites) {}

  private record Entry(long pointer, Session session) {}

  // Both are guarded by the set, which is apart so that the cleaner refers to no session.
  private final Set<Long> owned = new HashSet<>();
  private final SequencedMap<Key, Entry> entries = new LinkedHashMap<>(2, 0.75f, true);

  /** Each holds its server's parsed chain, about 15 KiB that the collector does not see. */
  private volatile int size = 2048;

  private volatile int timeout = ServerSessions.DEFAULT_TIMEOUT_SECONDS;
  private volatile boolean enabled = true;

  /** Frees the native sessions of a context that has no engines left. */
  Runnable clearing() {
    Set<Long> all = owned;
    return () -> {
      synchronized (all) {
        all.forEach(SSL_SESSION_free::call);
        all.clear();
      }
    };
  }

  /** Offers the connection a session, and returns what is known about that. */
  @Nullable Session offer(Key key, long ssl) {
    synchronized (owned) {
      Entry entry = entries.get(key);
      if (entry == null) return null;
      boolean offered = entry.session.isValid() && SSL_set_session.call(ssl, entry.pointer) == 1;
      // A ticket of TLS 1.3 that was used twice would link the connections (RFC 8446, C.4).
      if (!offered || entry.session.isTls13()) free(entries.remove(key));
      return offered ? entry.session : null;
    }
  }

  /** Takes a reference to an {@code SSL_SESSION}, if that can be resumed. */
  void keep(Key key, long pointer, Session session) {
    if (!enabled || pointer == 0 || SSL_SESSION_is_resumable.call(pointer) != 1) return;
    synchronized (owned) {
      if (!session.isValid() || !owned.add(pointer)) return;
      SSL_SESSION_up_ref.call(pointer);
      free(entries.put(key, new Entry(pointer, session)));
      trim();
    }
  }

  private void trim() {
    while (size > 0 && entries.size() > size) free(entries.pollFirstEntry().getValue());
  }

  private void free(@Nullable Entry entry) {
    if (entry != null && owned.remove(entry.pointer)) SSL_SESSION_free.call(entry.pointer);
  }

  private void removeIf(Predicate<Session> unwanted) {
    synchronized (owned) {
      entries
          .values()
          .removeIf(entry -> {
            boolean remove = unwanted.test(entry.session);
            if (remove) free(entry);
            return remove;
          });
    }
  }

  private List<Session> valid() {
    removeIf(session -> !session.isValid());
    synchronized (owned) {
      return entries.values().stream().map(Entry::session).toList();
    }
  }

  @Override
  public @Nullable SSLSession getSession(byte[] sessionId) {
    requireNonNull(sessionId, "sessionId");
    return valid().stream().filter(s -> Arrays.equals(s.getId(), sessionId)).findAny().orElse(null);
  }

  @Override
  public Enumeration<byte[]> getIds() {
    return Collections.enumeration(valid().stream().map(Session::getId).toList());
  }

  @Override
  public void setTicketKeys(OpenSslSessionTicketKey... keys) {}

  @Override
  public void setSessionCacheEnabled(boolean enabled) {
    this.enabled = enabled;
    if (!enabled) removeIf(_ -> true);
  }

  @Override
  public boolean isSessionCacheEnabled() {
    return enabled;
  }

  @Override
  public void setSessionTimeout(int seconds) {
    timeout = Checks.notNegative(seconds, "seconds");
  }

  @Override
  public int getSessionTimeout() {
    return timeout;
  }

  @Override
  public void setSessionCacheSize(int size) {
    this.size = Checks.notNegative(size, "size");
    synchronized (owned) {
      trim();
    }
  }

  @Override
  public int getSessionCacheSize() {
    return size;
  }
}
