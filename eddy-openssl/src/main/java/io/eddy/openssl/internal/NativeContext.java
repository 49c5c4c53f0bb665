package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;

import io.eddy.handler.ssl.OpenSslEngine;
import io.eddy.handler.ssl.OpenSslSessionContext;
import io.eddy.handler.ssl.internal.OpenSslProvider;
import io.eddy.handler.ssl.internal.OpenSslProvider.FixedKey;
import io.eddy.handler.ssl.internal.OpenSslProvider.Settings;
import io.eddy.util.IllegalReferenceCountException;
import java.lang.foreign.Arena;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** An {@code SSL_CTX}, and the keys, trust and sessions that go with it. Any thread may call it. */
final class NativeContext implements OpenSslProvider.Context {
  /** The nearest to the JDK's limits on keys and hashes. Many systems set a higher one. */
  private static final int SECURITY_LEVEL = 1;

  final long pointer;
  final boolean ocsp;
  final List<String> cipherSuites;
  final LocalKeys keys;
  final PeerTrust trust;

  // An engine can be told to take the other side, so a context has both.
  final ClientSessions clientSessions = new ClientSessions();
  final ServerSessions serverSessions = new ServerSessions(this);

  private final boolean client;
  private final Cleaner.Cleanable cleanable;

  /** The program's context, and each engine that has not been released. */
  private final AtomicInteger users = new AtomicInteger(1);

  private NativeContext(Settings settings) throws SSLException {
    client = settings.client();
    ocsp = settings.ocsp();
    cipherSuites = CipherSuites.standard(settings.cipherSuites());
    keys = new LocalKeys(settings.keys());
    trust = new PeerTrust(settings.trust());
    pointer = Errors.check(SSL_CTX_new.call(TLS_method.call()), "a new context");
    cleanable = CMemory.CLEANER.register(this, freeing(pointer, keys, clientSessions));
  }

  private static Runnable freeing(long pointer, LocalKeys keys, ClientSessions sessions) {
    Runnable clearKeys = keys.clearing();
    Runnable clearSessions = sessions.clearing();
    return () -> {
      clearKeys.run();
      clearSessions.run();
      SSL_CTX_free.call(pointer);
    };
  }

  static NativeContext create(Settings settings) throws SSLException {
    var context = new NativeContext(settings);
    try {
      Errors.clear();
      context.setUp(settings.groups());
      FixedKey fixed = settings.fixedKey();
      if (fixed != null) context.keys.fix(context.pointer, fixed);
      return context;
    } catch (Throwable failure) {
      context.release();
      throw failure;
    }
  }

  private void setUp(List<String> groups) throws SSLException {
    SSL_CTX_set_security_level.call(pointer, SECURITY_LEVEL);
    SSL_CTX_set_options.call(pointer, SSL_OP_NO_COMPRESSION);
    control(SSL_CTRL_MODE, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_NO_AUTO_CHAIN);
    control(SSL_CTRL_SET_READ_AHEAD, 1); // One read takes the header and the rest of a record.
    control(SSL_CTRL_SET_DH_AUTO, 1);
    CipherSuites.enable(cipherSuites, pointer, SSL_CTX_set_ciphersuites, SSL_CTX_set_cipher_list);
    if (!groups.isEmpty()) setGroups(SSL_CTX_ctrl, pointer, groups);

    SSL_CTX_set_client_hello_cb.call(pointer, Callback.HELLO.address(), 0);
    SSL_CTX_set_cert_cb.call(pointer, Callback.CERTIFICATE.address(), 0);
    SSL_CTX_set_cert_verify_callback.call(pointer, Callback.VERIFY.address(), 0);
    SSL_CTX_set_alpn_select_cb.call(pointer, Callback.SELECT_PROTOCOL.address(), 0);
    SSL_CTX_callback_ctrl.call(
        pointer, SSL_CTRL_SET_TLSEXT_SERVERNAME_CB, Callback.SERVER_NAME.address());
    if (ocsp)
      SSL_CTX_callback_ctrl.call(
          pointer, SSL_CTRL_SET_TLSEXT_STATUS_REQ_CB, Callback.STAPLE.address());

    SSL_CTX_set_tlsext_ticket_key_evp_cb.call(pointer, Callback.TICKET_KEY.address());
    SSL_CTX_set_session_ticket_cb.call(pointer, 0, Callback.TICKET_READ.address(), 0);
    SSL_CTX_set_num_tickets.call(pointer, 1); // Each costs a tenth of a handshake.
    serverSessions.apply();
    if (client) trust.manager(); // Reading the JDK's authorities is too slow for a loop.
  }

  long control(int command, long value) {
    return SSL_CTX_ctrl.call(pointer, command, value, 0);
  }

  /** As the JDK does, it leaves out the groups that it does not know. */
  static void setGroups(Libssl control, long target, List<String> groups) throws SSLException {
    try (var arena = Arena.ofConfined()) {
      List<String> known = new ArrayList<>();
      for (String group : groups) {
        known.add(group);
        long list = CMemory.copy(arena, String.join(":", known));
        if (control.call(target, SSL_CTRL_SET_GROUPS_LIST, 0, list) != 1) known.removeLast();
      }
      Errors.clear();
      if (known.isEmpty()) throw new SSLException("OpenSSL has none of the groups " + groups);
      long list = CMemory.copy(arena, String.join(":", known));
      Errors.check(control.call(target, SSL_CTRL_SET_GROUPS_LIST, 0, list), "the groups " + known);
    }
  }

  /** Runs an action on the {@code SSL_CTX}, unless that has been freed. */
  void ifAlive(LongConsumer action) {
    if (!tryRetain()) return;
    try {
      action.accept(pointer);
    } finally {
      release();
    }
  }

  private boolean tryRetain() {
    return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  @Override
  public OpenSslSessionContext sessions() {
    return client ? clientSessions : serverSessions;
  }

  @Override
  public OpenSslEngine newEngine(@Nullable String peerHost, int peerPort) {
    if (!tryRetain()) throw new IllegalReferenceCountException("The SslContext has been released");
    return new LibsslEngine(this, peerHost, peerPort);
  }

  @Override
  public void release() {
    if (users.decrementAndGet() == 0) cleanable.clean();
  }
}
