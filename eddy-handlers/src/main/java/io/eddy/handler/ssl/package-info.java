/**
 * TLS, on the JDK or on OpenSSL. Build one {@link io.eddy.handler.ssl.SslContext} with an {@link
 * io.eddy.handler.ssl.SslContextBuilder}, and put an {@link io.eddy.handler.ssl.SslHandler} from it
 * first in each pipeline. The handlers behind it see plain text.
 *
 * <p>Writes are encrypted as soon as they fill a record, so what waits for a slow peer waits in the
 * channel's own queue, where back-pressure, the write budget and closing already deal with it.
 */
package io.eddy.handler.ssl;
