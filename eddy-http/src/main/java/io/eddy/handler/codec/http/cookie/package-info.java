/**
 * Cookies, by RFC 6265. A server reads the {@code Cookie} header with {@link ServerCookieDecoder}
 * and writes {@code Set-Cookie} with {@link ServerCookieEncoder}; a client uses {@link
 * ClientCookieDecoder} and {@link ClientCookieEncoder}. Each has a {@code STRICT} instance, which
 * refuses or skips what the grammar does not allow, and a {@code LAX} one.
 */
package io.eddy.handler.codec.http.cookie;
