/**
 * TLS on libssl, through the foreign-function API. OpenSSL does all the cryptography and the whole
 * protocol; this package moves bytes, and lets Java's key and trust managers decide.
 *
 * <p>From the bottom up: {@code Libssl} and {@code CMemory} are the bindings. {@code NativeSsl} is
 * one {@code SSL} object and {@code NativeContext} one {@code SSL_CTX}. {@code Handshake} answers
 * the {@code Callback}s and fills in a {@code Session}. {@code RecordEngine} is what {@code
 * SslHandler} drives, and {@code LibsslEngine} is its {@code SSLEngine}.
 *
 * <p>These rules keep the JVM from crashing:
 *
 * <ul>
 *   <li>An {@code SSL} is touched only under its engine's lock, and is freed by the last thread to
 *       leave that. Sessions and getters hold copies, never pointers.
 *   <li>OpenSSL calls Java only during a handshake. No exception leaves a callback, and room on the
 *       stack is checked beforehand, since an overflow on the way in could not be caught.
 *   <li>OpenSSL is given Eddy's memory only for the length of one call.
 * </ul>
 */
package io.eddy.openssl.internal;
