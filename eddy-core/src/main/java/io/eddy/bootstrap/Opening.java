package io.eddy.bootstrap;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelPromise;
import io.eddy.resolver.AddressResolver;
import io.eddy.resolver.AddressResolverGroup;
import io.eddy.resolver.DefaultAddressResolverGroup;
import io.eddy.util.concurrent.Future;
import io.eddy.util.internal.Essential;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.function.Consumer;

/** Takes a new channel from its registration to its first operation, and closes it on a failure. */
abstract class Opening implements ChannelFutureListener, Essential {
  final ChannelPromise promise;
  private final ChannelFuture registration;

  Opening(ChannelFuture registration) {
    this.registration = registration;
    promise = registration.channel().newPromise();
  }

  /** Runs on the loop, and starts the operation that completes the promise. */
  abstract void operate();

  final ChannelFuture start() {
    promise.addListener(this);
    registration.addListener(this);
    return promise;
  }

  @Override
  public final void operationComplete(ChannelFuture done) {
    Throwable failure = done.cause();
    if (done == promise) {
      if (failure != null) promise.channel().close();
    } else if (failure != null) {
      promise.tryFailure(failure);
      // Otherwise as a task, so that handlers see channelRegistered first.
    } else if (!Essential.offer(promise.channel().eventLoop(), this)) {
      promise.tryFailure(new ClosedChannelException());
    }
  }

  @Override
  public final void run() {
    try {
      operate();
    } catch (Throwable failure) {
      promise.tryFailure(failure);
    }
  }

  static boolean isName(SocketAddress address) {
    return address instanceof InetSocketAddress inet && inet.isUnresolved();
  }

  /** Goes on, on the channel's loop, with the host's addresses. */
  final void resolve(
      AddressResolverGroup<?> resolvers,
      SocketAddress address,
      Consumer<List<? extends SocketAddress>> next) {
    boolean isDefault = resolvers == DefaultAddressResolverGroup.INSTANCE;
    AddressResolver<?> resolver =
        isName(address) || !isDefault ? resolvers.getResolver(promise.channel().eventLoop()) : null;
    if (resolver == null || !resolver.isSupported(address) || resolver.isResolved(address)) {
      next.accept(List.of(address));
      return;
    }
    // A program's own resolver may choose among addresses, or implement only this method.
    if (isDefault) whenResolved(resolver.resolveAll(address), next);
    else whenResolved(resolver.resolve(address), (SocketAddress one) -> next.accept(List.of(one)));
  }

  private <T> void whenResolved(Future<? extends T> lookup, Consumer<T> next) {
    lookup.addListener(_ -> {
      try {
        next.accept(requireNonNull(lookup.syncUninterruptibly().getNow()));
      } catch (Throwable failure) {
        promise.tryFailure(failure);
      }
    });
  }
}
