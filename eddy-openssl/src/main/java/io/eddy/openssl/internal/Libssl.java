package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Libssl.Returns.INT;
import static io.eddy.openssl.internal.Libssl.Returns.LONG;
import static io.eddy.openssl.internal.Libssl.Returns.VOID;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.eddy.util.internal.Throwables;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The functions of libssl and libcrypto, under their own names, each with the size of its result
 * and the number of its parameters. A test checks both against the headers.
 */
@SuppressWarnings({"restricted", "ImmutableEnumChecker"})
enum Libssl {
  OPENSSL_init_ssl(INT, 2),
  OpenSSL_version_num(LONG, 0),
  OpenSSL_version(LONG, 1),

  ERR_peek_error(LONG, 0),
  ERR_get_error(LONG, 0),
  ERR_clear_error(VOID, 0),
  ERR_reason_error_string(LONG, 1),

  CRYPTO_malloc(LONG, 3),
  CRYPTO_free(VOID, 3),
  RAND_bytes(INT, 2),
  OPENSSL_sk_new_null(LONG, 0),
  OPENSSL_sk_push(INT, 2),
  OPENSSL_sk_num(INT, 1),
  OPENSSL_sk_value(LONG, 2),
  OPENSSL_sk_pop_free(VOID, 2),

  BIO_s_mem(LONG, 0),
  BIO_new(LONG, 1),
  BIO_free(INT, 1),
  BIO_ctrl(LONG, 4),

  d2i_X509(LONG, 3),
  i2d_X509(INT, 2),
  X509_free(VOID, 1),
  d2i_X509_NAME(LONG, 3),
  i2d_X509_NAME(INT, 2),
  X509_NAME_free(VOID, 1),
  X509_STORE_CTX_get0_untrusted(LONG, 1),
  X509_STORE_CTX_set_error(VOID, 2),
  d2i_AutoPrivateKey(LONG, 3),
  EVP_PKEY_free(VOID, 1),

  EVP_CIPHER_fetch(LONG, 3),
  EVP_CipherInit_ex(INT, 6),
  EVP_MAC_CTX_set_params(INT, 2),

  TLS_method(LONG, 0),
  SSL_CTX_new(LONG, 1),
  SSL_CTX_free(VOID, 1),
  SSL_CTX_ctrl(LONG, 4),
  SSL_CTX_callback_ctrl(LONG, 3),
  SSL_CTX_set_options(LONG, 2),
  SSL_CTX_set_security_level(VOID, 2),
  SSL_CTX_set_cipher_list(INT, 2),
  SSL_CTX_set_ciphersuites(INT, 2),
  SSL_CTX_get_ciphers(LONG, 1),
  SSL_CTX_set_num_tickets(INT, 2),
  SSL_CTX_set_timeout(LONG, 2),
  SSL_CTX_set_client_hello_cb(VOID, 3),
  SSL_CTX_remove_session(INT, 2),
  SSL_CTX_set_cert_cb(VOID, 3),
  SSL_CTX_set_cert_verify_callback(VOID, 3),
  SSL_CTX_set_alpn_select_cb(VOID, 3),
  SSL_CTX_set_tlsext_ticket_key_evp_cb(INT, 2),
  SSL_CTX_set_session_ticket_cb(INT, 4),
  SSL_CTX_use_cert_and_key(INT, 5),

  SSL_new(LONG, 1),
  SSL_free(VOID, 1),
  SSL_set_bio(VOID, 3),
  SSL_set_connect_state(VOID, 1),
  SSL_set_accept_state(VOID, 1),
  SSL_ctrl(LONG, 4),
  SSL_set_options(LONG, 2),
  SSL_set_verify(VOID, 3),
  SSL_set_cipher_list(INT, 2),
  SSL_set_ciphersuites(INT, 2),
  SSL_set_alpn_protos(INT, 3),
  SSL_set_session(INT, 2),
  SSL_set_session_id_context(INT, 3),
  SSL_set_client_CA_list(VOID, 2),
  SSL_use_cert_and_key(INT, 5),

  SSL_do_handshake(INT, 1),
  SSL_read(INT, 3),
  SSL_write(INT, 3),
  SSL_shutdown(INT, 1),
  SSL_set_shutdown(VOID, 2),
  SSL_get_error(INT, 2),
  SSL_get_shutdown(INT, 1),
  SSL_in_init(INT, 1),
  SSL_key_update(INT, 2),
  SSL_renegotiate(INT, 1),

  SSL_version(INT, 1),
  SSL_get_current_cipher(LONG, 1),
  SSL_get_pending_cipher(LONG, 1),
  SSL_CIPHER_get_name(LONG, 1),
  SSL_CIPHER_standard_name(LONG, 1),
  SSL_CIPHER_get_id(INT, 1),
  SSL_group_to_name(LONG, 2),
  SSL_client_hello_get0_ext(INT, 4),
  SSL_get_servername(LONG, 2),
  SSL_get0_alpn_selected(VOID, 3),
  SSL_get_sigalgs(INT, 7),
  SSL_get0_peer_CA_list(LONG, 1),
  SSL_get_certificate(LONG, 1),
  SSL_get0_peer_certificate(LONG, 1),

  SSL_session_reused(INT, 1),
  SSL_get_session(LONG, 1),
  SSL_SESSION_up_ref(INT, 1),
  SSL_SESSION_free(VOID, 1),
  SSL_SESSION_is_resumable(INT, 1),
  SSL_SESSION_set_timeout(LONG, 2),
  SSL_SESSION_get_id(LONG, 2),
  SSL_SESSION_set1_ticket_appdata(INT, 3),
  SSL_SESSION_get0_ticket_appdata(INT, 3);

  /** A pointer counts as a long. */
  enum Returns {
    VOID,
    INT,
    LONG
  }

  /**
   * One handle serves them all, which saves linking a hundred. Every parameter is an integer or a
   * pointer, and on the 64-bit Unix conventions a function ignores those that it does not take.
   */
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
                  JAVA_LONG));

  final Returns returns;
  final int parameters;
  private final MemorySegment function;

  Libssl(Returns returns, int parameters) {
    this.returns = returns;
    this.parameters = parameters;
    function = Library.find(name());
  }

  /** For a function that takes this one as a parameter. */
  long address() {
    return function.address();
  }

  long call() {
    return invoke(0, 0, 0, 0, 0, 0, 0, 0);
  }

  long call(long a) {
    return invoke(1, a, 0, 0, 0, 0, 0, 0);
  }

  long call(long a, long b) {
    return invoke(2, a, b, 0, 0, 0, 0, 0);
  }

  long call(long a, long b, long c) {
    return invoke(3, a, b, c, 0, 0, 0, 0);
  }

  long call(long a, long b, long c, long d) {
    return invoke(4, a, b, c, d, 0, 0, 0);
  }

  long call(long a, long b, long c, long d, long e) {
    return invoke(5, a, b, c, d, e, 0, 0);
  }

  long call(long a, long b, long c, long d, long e, long f) {
    return invoke(6, a, b, c, d, e, f, 0);
  }

  long call(long a, long b, long c, long d, long e, long f, long g) {
    return invoke(7, a, b, c, d, e, f, g);
  }

  private long invoke(int given, long a, long b, long c, long d, long e, long f, long g) {
    assert given == parameters : this;
    try {
      long result = (long) CALL.invokeExact(function, a, b, c, d, e, f, g);
      return returns == INT ? (int) result : result;
    } catch (Throwable failure) {
      throw Throwables.sneak(failure);
    }
  }
}
