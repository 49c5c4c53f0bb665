package io.eddy.channel;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.util.UncheckedBooleanSupplier;

/**
 * Chooses the buffers that received bytes are delivered in. Any thread may call it, and the
 * pipeline owns the buffers.
 */
@FunctionalInterface
public interface RecvByteBufAllocator {
  /** Makes the state for one channel. */
  Handle newHandle();

  /**
   * One channel's state, used on its loop. What the driver has received is copied in rounds: {@link
   * #reset}, then buffers until none is left or {@link #continueReading} is false, then {@link
   * #readComplete}. How much is read, and when the pipeline hears of the end, is up to the channel.
   */
  @FunctionalInterface
  interface Handle {
    /** The size of the next buffer. */
    int guess();

    /**
     * Makes the next buffer, which the pipeline will own. By default it has {@link #guess} bytes.
     */
    default ByteBuf allocate(ByteBufAllocator allocator) {
      return allocator.ioBuffer(guess());
    }

    /** Tells the handle how many bytes went into the last buffer. */
    default void lastBytesRead(int bytes) {}

    /** What {@link #lastBytesRead(int)} was last told, or 0 if the handle does not remember. */
    default int lastBytesRead() {
      return 0;
    }

    /** Tells the handle how much room the next buffer has. */
    default void attemptedBytesRead(int bytes) {}

    /**
     * What {@link #attemptedBytesRead(int)} was last told, or 0 if the handle does not remember.
     */
    default int attemptedBytesRead() {
      return 0;
    }

    /** Called as a round of copying begins. */
    default void reset(ChannelConfig config) {}

    /** Tells the handle that this many more buffers have been filled. */
    default void incMessagesRead(int count) {}

    /**
     * Whether the round goes on. Ending it loses nothing, and does not stop the channel reading.
     */
    default boolean continueReading() {
      return true;
    }

    /** Called as a round of copying ends. */
    default void readComplete() {}
  }

  /** A handle that can be told whether more bytes wait. Eddy's allocators make these. */
  interface ExtendedHandle extends Handle {
    /** Like {@link #continueReading()}, with a way to ask whether more bytes may be waiting. */
    boolean continueReading(UncheckedBooleanSupplier maybeMoreData);
  }

  /** Passes every call on, as a base for a handle that changes a few. */
  class DelegatingHandle implements Handle {
    private final Handle delegate;

    public DelegatingHandle(Handle delegate) {
      this.delegate = requireNonNull(delegate, "delegate");
    }

    protected final Handle delegate() {
      return delegate;
    }

    @Override
    public int guess() {
      return delegate.guess();
    }

    @Override
    public ByteBuf allocate(ByteBufAllocator allocator) {
      return delegate.allocate(allocator);
    }

    @Override
    public void lastBytesRead(int bytes) {
      delegate.lastBytesRead(bytes);
    }

    @Override
    public int lastBytesRead() {
      return delegate.lastBytesRead();
    }

    @Override
    public void attemptedBytesRead(int bytes) {
      delegate.attemptedBytesRead(bytes);
    }

    @Override
    public int attemptedBytesRead() {
      return delegate.attemptedBytesRead();
    }

    @Override
    public void reset(ChannelConfig config) {
      delegate.reset(config);
    }

    @Override
    public void incMessagesRead(int count) {
      delegate.incMessagesRead(count);
    }

    @Override
    public boolean continueReading() {
      return delegate.continueReading();
    }

    @Override
    public void readComplete() {
      delegate.readComplete();
    }
  }
}
