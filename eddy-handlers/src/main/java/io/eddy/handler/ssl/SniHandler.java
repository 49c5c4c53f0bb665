package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.util.AsyncMapping;
import io.eddy.util.DomainNameMapping;
import io.eddy.util.Mapping;
import io.eddy.util.concurrent.Future;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Replaces itself with an {@link SslHandler} for the host name that the client asks for. It runs on
 * its context's executor, and owns the input and the writes until it hands them to its successor.
 */
public class SniHandler extends AbstractSniHandler<SslContext> {
  /** It is given null for a client that names no host. */
  protected final AsyncMapping<String, SslContext> mapping;

  private volatile @Nullable String hostname;
  private volatile @Nullable SslContext sslContext;

  public SniHandler(DomainNameMapping<? extends SslContext> mapping) {
    this((Mapping<String, ? extends SslContext>) mapping);
  }

  public SniHandler(Mapping<? super String, ? extends SslContext> mapping) {
    this(mapping, DEFAULT_HANDSHAKE_TIMEOUT_MILLIS);
  }

  public SniHandler(
      Mapping<? super String, ? extends SslContext> mapping, long handshakeTimeoutMillis) {
    this(mapping, 0, handshakeTimeoutMillis);
  }

  public SniHandler(
      Mapping<? super String, ? extends SslContext> mapping,
      int maxClientHelloLength,
      long handshakeTimeoutMillis) {
    this(immediate(requireNonNull(mapping)), maxClientHelloLength, handshakeTimeoutMillis);
  }

  public SniHandler(AsyncMapping<? super String, ? extends SslContext> mapping) {
    this(mapping, DEFAULT_HANDSHAKE_TIMEOUT_MILLIS);
  }

  public SniHandler(
      AsyncMapping<? super String, ? extends SslContext> mapping, long handshakeTimeoutMillis) {
    this(mapping, 0, handshakeTimeoutMillis);
  }

  @SuppressWarnings("unchecked") // Promises are only ever read as contexts.
  public SniHandler(
      AsyncMapping<? super String, ? extends SslContext> mapping,
      int maxClientHelloLength,
      long handshakeTimeoutMillis) {
    super(maxClientHelloLength, handshakeTimeoutMillis);
    this.mapping = (AsyncMapping<String, SslContext>) requireNonNull(mapping, "mapping");
  }

  private static AsyncMapping<String, SslContext> immediate(
      Mapping<? super String, ? extends SslContext> mapping) {
    return (name, promise) -> promise.setSuccess(mapping.map(name));
  }

  /** Null until the lookup is complete, and if the client named no host. */
  public @Nullable String hostname() {
    return hostname;
  }

  public @Nullable SslContext sslContext() {
    return sslContext;
  }

  @Override
  @SuppressWarnings("NullAway") // Mappings are declared for plain strings, and do get null.
  protected Future<SslContext> lookup(ChannelHandlerContext ctx, @Nullable String hostname)
      throws Exception {
    return mapping.map(hostname, ctx.executor().newPromise());
  }

  @Override
  protected final void onLookupComplete(
      ChannelHandlerContext ctx, @Nullable String hostname, Future<SslContext> future)
      throws Exception {
    SslContext found = future.getNow();
    if (found == null)
      throw new SSLHandshakeException("No SslContext was found for " + hostname, future.cause());
    this.hostname = hostname;
    sslContext = found;
    announce(ctx, null);
    replaceHandler(ctx, hostname, found);
  }

  protected void replaceHandler(
      ChannelHandlerContext ctx, @Nullable String hostname, SslContext sslContext)
      throws Exception {
    ctx.pipeline()
        .replace(this, SslHandler.class.getName(), newSslHandler(sslContext, ctx.alloc()));
  }

  protected SslHandler newSslHandler(SslContext context, ByteBufAllocator allocator) {
    SslHandler handler = context.newHandler(allocator);
    handler.setHandshakeTimeoutMillis(handshakeTimeoutMillis);
    return handler;
  }
}
