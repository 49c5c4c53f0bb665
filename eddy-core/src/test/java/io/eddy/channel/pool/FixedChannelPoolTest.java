package io.eddy.channel.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.pool.FixedChannelPool.AcquireTimeoutAction;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.util.concurrent.Future;
import java.net.ConnectException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FixedChannelPoolTest extends OnEveryDriver {
  private final AtomicInteger created = new AtomicInteger();
  private final Set<Channel> sick = ConcurrentHashMap.newKeySet();
  private Channel listener;

  private FixedChannelPool pool(
      AcquireTimeoutAction action, long timeoutMillis, int size, int maxPending) {
    listener = net.listen(net.loop(), _ -> {});
    var bootstrap =
        new Bootstrap()
            .group(net.group(builder -> builder.loops(2)))
            .remoteAddress(listener.localAddress());
    var handler =
        new AbstractChannelPoolHandler() {
          @Override
          public void channelCreated(Channel channel) {
            created.incrementAndGet();
          }
        };
    return new FixedChannelPool(
        bootstrap,
        handler,
        channel ->
            channel.eventLoop().newSucceededFuture(channel.isActive() && !sick.contains(channel)),
        action,
        timeoutMillis,
        size,
        maxPending);
  }

  @Test
  void waitersAreServedInOrderUpToALimitAndCancelledOnesAreSkipped() throws Exception {
    try (FixedChannelPool pool = pool(null, -1, 1, 3)) {
      Channel only = pool.acquire().get();
      List<Future<Channel>> waiting = List.of(pool.acquire(), pool.acquire(), pool.acquire());
      assertThat(pool.acquire().cause()).hasMessageContaining("Too many");
      waiting.getFirst().cancel(false);
      pool.release(only);
      assertThat(waiting.get(1).get()).isSameAs(only);
      assertThat(waiting.get(2).isDone()).isFalse();
      pool.close();
      assertThat(waiting.get(2).cause()).hasMessageContaining("closed");
      assertThat(pool.acquiredChannelCount()).isZero();
      assertThat(only.isOpen()).isTrue();
      assertThat(pool.release(only).await().cause()).isInstanceOf(IllegalStateException.class);
      only.closeFuture().sync();
      assertThat(pool.acquire().await().cause()).isInstanceOf(IllegalStateException.class);
      assertThat(pool.acquiredChannelCount()).isZero();
    }
  }

  @Test
  void anUnhealthyChannelIsClosedAndReplacedAndAFailedConnectFreesItsSlot() throws Exception {
    try (FixedChannelPool pool = pool(null, -1, 1, 1)) {
      Channel first = pool.acquire().get();
      pool.release(first).sync();
      sick.add(first);
      Channel second = pool.acquire().get();
      first.closeFuture().sync();
      listener.close().sync();
      second.close().sync();
      pool.release(second).sync();
      for (int i = 0; i < 3; i++)
        assertThat(pool.acquire().await().cause()).isInstanceOf(ConnectException.class);
    }
  }

  @ParameterizedTest
  @EnumSource(AcquireTimeoutAction.class)
  void aTimeoutFailsOrConnectsBeyondTheLimit(AcquireTimeoutAction action) throws Exception {
    try (FixedChannelPool pool = pool(action, 10, 1, 1)) {
      pool.acquire().sync();
      Future<Channel> late = pool.acquire().await();
      if (action == AcquireTimeoutAction.FAIL)
        assertThat(late.cause()).isInstanceOf(TimeoutException.class).hasMessageContaining("10 ms");
      assertThat(pool.acquiredChannelCount()).isEqualTo(action == AcquireTimeoutAction.NEW ? 2 : 1);
    }
  }

  @Test
  void manyThreadsNeverShareAChannelOrExceedTheLimit() {
    Set<Channel> inUse = ConcurrentHashMap.newKeySet();
    try (FixedChannelPool pool = pool(null, -1, 3, 100);
        var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Supplier<Boolean> borrow =
          () ->
              IntStream.range(0, 100)
                  .allMatch(_ -> {
                    Channel channel = pool.acquire().syncUninterruptibly().getNow();
                    return inUse.add(channel)
                        && inUse.remove(channel)
                        && pool.release(channel).syncUninterruptibly().isSuccess();
                  });
      assertThat(
              Stream.generate(() -> CompletableFuture.supplyAsync(borrow, threads))
                  .limit(20)
                  .toList())
          .allMatch(CompletableFuture::join);
      assertThat(created.get()).isLessThanOrEqualTo(3);
    }
  }

  @Test
  void aTimedAcquireFailsWhenTheLoopsEnd() throws Exception {
    try (FixedChannelPool pool = pool(AcquireTimeoutAction.FAIL, 600_000, 1, 1)) {
      Channel only = pool.acquire().get();
      Future<Channel> waiting = pool.acquire();
      only.eventLoop().parent().close();
      net.until("it is over", waiting::isDone);
      assertThat(waiting.cause()).hasMessageContaining("shut down");
    }
  }

  @Test
  void aSecondReleaseFailsAndClosesTheChannelAndFreesNoSlot() throws Exception {
    try (FixedChannelPool pool = pool(null, -1, 2, 1)) {
      Channel first = pool.acquire().get();
      pool.acquire().sync();
      pool.release(first).sync();
      assertThat(pool.release(first).await().cause()).isInstanceOf(IllegalArgumentException.class);
      first.closeFuture().sync();
      assertThat(pool.acquiredChannelCount()).isOne();
      assertThat(pool.acquire().get().isActive()).isTrue();
    }
  }
}
