package io.eddy.channel;

import io.eddy.internal.pipeline.BaseChannel;
import io.eddy.internal.pipeline.ChannelUnsafe;
import io.eddy.internal.pipeline.OffloadAccounting;
import io.eddy.util.internal.Log;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The base of a placeholder channel, such as a framework hands out once a connection has gone. It
 * has attributes and a pipeline, and can be closed. It cannot be registered, since Eddy has no
 * custom transports, and so the methods that would do I/O are never reached.
 */
public abstract class AbstractChannel extends BaseChannel {
  /** What {@link #unsafe} returns. */
  protected abstract class AbstractUnsafe extends ChannelUnsafe {
    protected AbstractUnsafe() {
      super(AbstractChannel.this);
    }
  }

  private final @Nullable ChannelId id;

  protected AbstractChannel(@Nullable Channel parent) {
    super(parent);
    id = null;
  }

  protected AbstractChannel(@Nullable Channel parent, ChannelId id) {
    super(parent);
    this.id = id;
  }

  protected abstract AbstractUnsafe newUnsafe();

  protected abstract @Nullable SocketAddress localAddress0();

  protected abstract @Nullable SocketAddress remoteAddress0();

  protected abstract void doBind(SocketAddress local) throws Exception;

  protected abstract void doDisconnect() throws Exception;

  protected abstract void doBeginRead() throws Exception;

  protected abstract void doWrite(ChannelOutboundBuffer writes) throws Exception;

  public ChannelAdditions.Unsafe unsafe() {
    return newUnsafe();
  }

  @Override
  public final ChannelId id() {
    return id == null ? super.id() : id;
  }

  @Override
  public @Nullable SocketAddress localAddress() {
    return localAddress0();
  }

  @Override
  public @Nullable SocketAddress remoteAddress() {
    return remoteAddress0();
  }

  /** True: nothing is ever queued. */
  @Override
  public boolean isWritable() {
    return true;
  }

  @Override
  public long bytesBeforeUnwritable() {
    return config().getWriteBufferHighWaterMark() + 1L;
  }

  @Override
  public long bytesBeforeWritable() {
    return 0;
  }

  @Override
  protected final void doAbandon() {
    try {
      doClose();
    } catch (Exception failure) {
      new Log(AbstractChannel.class).warn(getClass().getName() + ".doClose() failed", failure);
    }
  }

  @Override
  protected final void movingTo(EventLoop target) {
    throw noTransport();
  }

  @Override
  protected void doRegister() throws Exception {
    throw noTransport();
  }

  @Override
  protected void doDeregister() {
    throw noTransport();
  }

  @Override
  protected final void doBind(SocketAddress local, ChannelPromise promise) {
    throw noTransport();
  }

  @Override
  protected final void doConnect(
      SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
    throw noTransport();
  }

  @Override
  protected final void doRead() {
    throw noTransport();
  }

  @Override
  protected final void doWrite(Object message, ChannelPromise promise) {
    refuse(message, promise, noTransport());
  }

  @Override
  protected final void doFlush() {
    throw noTransport();
  }

  @Override
  protected final OffloadAccounting offloadAccounting() {
    throw noTransport();
  }

  private UnsupportedOperationException noTransport() {
    return new UnsupportedOperationException(
        getClass().getName()
            + " is a custom transport, which eddy-netty cannot run. Use one of its own channels.");
  }
}
