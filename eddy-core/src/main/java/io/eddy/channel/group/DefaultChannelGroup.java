package io.eddy.channel.group;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelId;
import io.eddy.channel.ServerChannel;
import io.eddy.internal.flow.Broadcast;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.internal.Simulator;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ChannelGroup}. It iterates a snapshot, in the order that channels were added. Any
 * thread may call it, and a write takes over its message.
 */
public class DefaultChannelGroup extends AbstractSet<Channel> implements ChannelGroup {
  private static final AtomicInteger NAMED = new AtomicInteger();

  private final String name;
  private final EventExecutor executor;
  private final boolean stayClosed;
  private final ChannelFutureListener leave = closed -> remove(closed.channel());
  private final Map<ChannelId, Channel> channels = new LinkedHashMap<>(); // guarded by itself
  private boolean closed; // guarded by channels

  /** The executor runs the listeners of the group's futures. */
  public DefaultChannelGroup(EventExecutor executor) {
    this(executor, false);
  }

  public DefaultChannelGroup(String name, EventExecutor executor) {
    this(name, executor, false);
  }

  public DefaultChannelGroup(EventExecutor executor, boolean stayClosed) {
    this(
        "group-" + Simulator.scoped(NAMED, AtomicInteger::new).incrementAndGet(),
        executor,
        stayClosed);
  }

  /** With {@code stayClosed}, a channel that is added after {@link #close} is closed too. */
  @SuppressWarnings("this-escape")
  public DefaultChannelGroup(String name, EventExecutor executor, boolean stayClosed) {
    this.name = requireNonNull(name, "name");
    this.executor = requireNonNull(executor, "executor");
    this.stayClosed = stayClosed;
  }

  @Override
  public boolean add(Channel channel) {
    boolean tooLate;
    synchronized (channels) {
      if (channels.putIfAbsent(channel.id(), channel) != null) return false;
      tooLate = stayClosed && closed;
    }
    channel.closeFuture().addListener(leave);
    if (tooLate) channel.close();
    return true;
  }

  /** Takes a channel or its id. */
  @Override
  public boolean remove(@Nullable Object channelOrId) {
    Channel removed;
    synchronized (channels) {
      removed =
          channels.remove(channelOrId instanceof Channel channel ? channel.id() : channelOrId);
    }
    if (removed != null) removed.closeFuture().removeListener(leave);
    return removed != null;
  }

  @Override
  public boolean contains(@Nullable Object other) {
    return other instanceof Channel channel && find(channel.id()) != null;
  }

  @Override
  public @Nullable Channel find(ChannelId id) {
    synchronized (channels) {
      return channels.get(id);
    }
  }

  @Override
  public int size() {
    synchronized (channels) {
      return channels.size();
    }
  }

  private List<Channel> matching(ChannelMatcher matcher) {
    List<Channel> chosen;
    synchronized (channels) {
      chosen = new ArrayList<>(channels.values());
    }
    chosen.removeIf(channel -> !matcher.matches(channel));
    return chosen;
  }

  @Override
  public Iterator<Channel> iterator() {
    Iterator<Channel> snapshot = matching(ChannelMatchers.all()).iterator();
    return new Iterator<>() {
      private @Nullable Channel current;

      @Override
      public boolean hasNext() {
        return snapshot.hasNext();
      }

      @Override
      public Channel next() {
        current = snapshot.next();
        return current;
      }

      @Override
      public void remove() {
        snapshot.remove();
        DefaultChannelGroup.this.remove(current);
      }
    };
  }

  /** Without a size, which closing channels would make wrong half-way through a stream. */
  @Override
  public Spliterator<Channel> spliterator() {
    return Spliterators.spliteratorUnknownSize(
        iterator(), Spliterator.DISTINCT | Spliterator.ORDERED);
  }

  @Override
  public ChannelGroupFuture write(Object message, ChannelMatcher matcher) {
    return broadcast(message, matcher, Channel::write);
  }

  @Override
  public ChannelGroupFuture writeAndFlush(Object message, ChannelMatcher matcher) {
    return broadcast(message, matcher, Channel::writeAndFlush);
  }

  @Override
  public ChannelGroupFuture write(Object message, ChannelMatcher matcher, boolean voidPromise) {
    return voidPromise
        ? broadcast(message, matcher, (member, copy) -> member.write(copy, member.voidPromise()))
        : write(message, matcher);
  }

  @Override
  public ChannelGroupFuture writeAndFlush(
      Object message, ChannelMatcher matcher, boolean voidPromise) {
    return voidPromise
        ? broadcast(
            message, matcher, (member, copy) -> member.writeAndFlush(copy, member.voidPromise()))
        : writeAndFlush(message, matcher);
  }

  private ChannelGroupFuture broadcast(
      Object message, ChannelMatcher matcher, BiFunction<Channel, Object, ChannelFuture> write) {
    List<ChannelFuture> writes = new ArrayList<>();
    try {
      Broadcast.run(() -> {
        for (Channel channel : matching(matcher)) {
          if (channel instanceof ServerChannel) continue;
          ChannelFuture written = attempt(channel, member -> write.apply(member, share(message)));
          if (!written.isVoid()) writes.add(written);
        }
      });
    } finally {
      ReferenceCountUtil.release(message);
    }
    return GroupPromise.of(this, executor, writes);
  }

  /** A member that is not registered yet throws, which must not cost the others their turn. */
  private static ChannelFuture attempt(
      Channel channel, Function<Channel, ChannelFuture> operation) {
    try {
      return operation.apply(channel);
    } catch (IllegalStateException unusable) {
      return channel.newFailedFuture(unusable);
    }
  }

  private static Object share(Object message) {
    return switch (message) {
      case ByteBuf buffer -> buffer.retainedDuplicate();
      case ByteBufHolder holder -> holder.retainedDuplicate();
      default -> ReferenceCountUtil.retain(message);
    };
  }

  @Override
  public ChannelGroup flush(ChannelMatcher matcher) {
    Broadcast.run(() -> matching(matcher).forEach(Channel::flush));
    return this;
  }

  @Override
  public ChannelGroupFuture disconnect(ChannelMatcher matcher) {
    return onEach(matcher, Channel::disconnect);
  }

  @Override
  public ChannelGroupFuture close(ChannelMatcher matcher) {
    synchronized (channels) {
      closed = true;
    }
    return onEach(matcher, Channel::close);
  }

  @Override
  public ChannelGroupFuture deregister(ChannelMatcher matcher) {
    return onEach(matcher, Channel::deregister);
  }

  @Override
  public ChannelGroupFuture newCloseFuture(ChannelMatcher matcher) {
    return onEach(matcher, Channel::closeFuture);
  }

  private ChannelGroupFuture onEach(
      ChannelMatcher matcher, Function<Channel, ChannelFuture> operation) {
    List<Channel> chosen = matching(matcher);
    chosen.sort(Comparator.comparing(channel -> !(channel instanceof ServerChannel)));
    return GroupPromise.of(
        this, executor, chosen.stream().map(channel -> attempt(channel, operation)).toList());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int compareTo(ChannelGroup other) {
    int byName = name.compareTo(other.name());
    return byName != 0
        ? byName
        : Integer.compare(System.identityHashCode(this), System.identityHashCode(other));
  }

  /** A group is equal only to itself, so that it can be a key while its members change. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other == this;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  @Override
  public String toString() {
    return "ChannelGroup(" + name + ", size: " + size() + ')';
  }
}
