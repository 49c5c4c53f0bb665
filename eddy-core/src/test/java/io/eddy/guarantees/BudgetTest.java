package io.eddy.guarantees;

import static io.eddy.guarantees.Budgets.BUDGET;
import static io.eddy.guarantees.Budgets.MESSAGE;
import static io.eddy.guarantees.Budgets.awaitStall;
import static io.eddy.guarantees.Budgets.block;
import static io.eddy.guarantees.Budgets.budgetOf;
import static io.eddy.guarantees.Budgets.budgeted;
import static io.eddy.guarantees.Budgets.neverStall;
import static io.eddy.guarantees.Budgets.used;
import static io.eddy.guarantees.Budgets.write;
import static io.eddy.guarantees.Budgets.writeOnLoop;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.EventLoop;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.PendingWriteQueue;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.flow.HeldInput;
import io.eddy.internal.loop.Reactor;
import io.eddy.internal.memory.BlockPool;
import io.eddy.testkit.Await;
import io.eddy.testkit.Handlers;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryChannel;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.concurrent.EventExecutorGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory is bounded: producers wait, and at the budget channels are evicted, but only then. */
class BudgetTest extends OnEveryChannel {
  @Test
  void anEndlessWriterIsEvictedAtOnceAndWhatWasReportedSentStillArrives() throws Exception {
    var recorder = new Recorder();
    Net.Wire wire = net.wire(budgeted(net), channel -> channel.pipeline().addLast(recorder));
    long before = BlockPool.takenBytes();
    List<ChannelFuture> writes =
        wire.channel()
            .eventLoop()
            .submit(() -> {
              List<ChannelFuture> all = write(wire.channel(), 0, 8L * BUDGET);
              assertThat(BlockPool.takenBytes() - before)
                  .as("freed inside the callback")
                  .isLessThan(MB);
              return all;
            })
            .get();
    Await.until("it is closed", recorder::isFinished);
    long succeeded = writes.stream().takeWhile(ChannelFuture::isSuccess).count();
    assertThat(writes.stream().skip(succeeded))
        .isNotEmpty()
        .allMatch(write -> write.cause() instanceof ChannelEvictedException);
    assertThat(recorder.failures.element())
        .hasMessageContainingAll(
            wire.channel().id().asShortText(), "budget of " + BUDGET, "isWritable()");
    if (!kind.equals("local")) wire.peer().send(MB); // must not turn the close into a reset
    assertThat(wire.peer().receiveToEnd())
        .isBetween(succeeded * MESSAGE, (succeeded + 1) * MESSAGE);
  }

  @Test
  void aStalledChannelOnAnotherLoopGoesBeforeALargerOneThatProgresses() throws Exception {
    EventLoopGroup group = budgeted(net);
    Channel stalled =
        net.wire(group, channel -> channel.setOption(ChannelOption.STALL_MILLIS, 20)).channel();
    Net.Wire larger =
        net.wire(group, channel -> channel.setOption(ChannelOption.STALL_MILLIS, 60_000));
    writeOnLoop(stalled, 3 * MB);
    awaitStall(stalled);
    long written = 0;
    for (; stalled.isOpen() && larger.channel().isOpen(); written += MESSAGE) {
      larger.channel().eventLoop().submit(writer(larger.channel(), written)).sync();
      // The kernel may yet take more of the stalled queue, and so put off the eviction.
      Await.until("the budget holds", () -> used(stalled) <= BUDGET);
    }
    stalled.closeFuture().sync();
    assertThat(written).isGreaterThan(4 * MB);
    assertThat(larger.peer().receive(written)).isEqualTo(written);
  }

  private static Runnable writer(Channel channel, long position) {
    return () -> {
      write(channel, position, MESSAGE);
      ((Reactor) channel.eventLoop()).account().publish();
      budgetOf(channel).enforce();
    };
  }

  @Test
  void unflushedWritesAndTheOverheadOfTinyOnesCount() throws Exception {
    Channel channel = net.wire(budgeted(net), _ -> {}).channel();
    channel
        .eventLoop()
        .execute(() -> {
          for (int i = 0; i < 200_000; i++) channel.write(Unpooled.EMPTY_BUFFER);
        });
    channel.closeFuture().sync();
    assertThat(channel.write(Unpooled.EMPTY_BUFFER).await().cause())
        .isInstanceOf(ChannelEvictedException.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aThreadThatOutrunsAHealthyPeerIsSlowedAndNeverCutOff(boolean virtual) throws Exception {
    Net.Wire wire =
        net.wire(budgeted(net), channel -> channel.setOption(ChannelOption.STALL_MILLIS, 10_000));
    Thread.Builder threads = virtual ? Thread.ofVirtual() : Thread.ofPlatform();
    Thread producer = threads.start(() -> write(wire.channel(), 0, 6L * BUDGET));
    Await.until("the producer waits", () -> producer.getState() == Thread.State.TIMED_WAITING);
    for (int i = 0; i < 6 * BUDGET / MB; i++) {
      assertThat(budgetOf(wire.channel()).used()).isLessThan(BUDGET);
      assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    }
    producer.join();
  }

  @Test
  void anInterruptEndsTheWaitAndStaysSet() throws Exception {
    Channel channel = net.wire(budgeted(net), Budgets::neverStall).channel();
    writeOnLoop(channel, 7 * MB);
    var stillInterrupted = new CompletableFuture<Boolean>();
    Thread producer =
        Thread.ofPlatform()
            .start(() -> {
              channel.write(Unpooled.EMPTY_BUFFER);
              stillInterrupted.complete(Thread.interrupted());
            });
    Await.until("the producer waits", () -> producer.getState() == Thread.State.TIMED_WAITING);
    producer.interrupt();
    assertThat(stillInterrupted.get()).isTrue();
  }

  @Test
  void aThreadDoesNotWaitForAStalledPeer() throws Exception {
    Channel channel =
        net.wire(
                budgeted(net),
                fresh ->
                    fresh
                        .config()
                        .setOptions(
                            Map.of(
                                ChannelOption.STALL_MILLIS,
                                20,
                                ChannelOption.WRITER_WAIT_MILLIS,
                                600_000)))
            .channel();
    assertThat(write(channel, 0, 4L * BUDGET).getLast().await().cause())
        .isInstanceOf(ChannelEvictedException.class);
  }

  @Test
  void writesOnTheirWayToABusyLoopCountAndALoopNeverWaits() throws Exception {
    EventLoopGroup group = budgeted(net);
    Channel channel =
        net.wire(group, fresh -> fresh.setOption(ChannelOption.WRITER_WAIT_MILLIS, 600_000))
            .channel();
    var gate = new CountDownLatch(1);
    channel.eventLoop().submit(() -> gate.await(1, MINUTES));
    ChannelFuture last = group.next().submit(() -> write(channel, 0, 4L * BUDGET)).get().getLast();
    assertThat(last.cause()).isInstanceOf(ChannelEvictedException.class);
    assertThat(budgetOf(channel).used()).isBetween((long) BUDGET, BUDGET + 2L * MB);
    gate.countDown();
    channel.closeFuture().sync();
    group.close();
    assertThat(budgetOf(channel).used()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneMessageLargerThanTheBudgetGetsThroughAndHarmsNobody(boolean fromTheLoop)
      throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire wire = net.wire(group, Budgets::stallSoon);
    Net.Wire bystander = net.wire(group, _ -> {});
    Executor writer = fromTheLoop ? wire.channel().eventLoop() : Runnable::run;
    writer.execute(() -> wire.channel().writeAndFlush(TestStream.buffer(0, 5 * BUDGET)));
    Net.turns(wire.channel().eventLoop());
    writeOnLoop(bystander.channel(), MB);
    assertThat(wire.peer().receive(5 * BUDGET)).isEqualTo(5 * BUDGET);
    assertThat(bystander.peer().receive(MB)).isEqualTo(MB);
  }

  @Test
  void manyLargeMessagesHaveABound() throws Exception {
    EventLoopGroup group = budgeted(net);
    for (int i = 0; i < 30; i++) {
      Channel channel =
          net.wire(group, fresh -> fresh.setOption(ChannelOption.STALL_MILLIS, 600_000)).channel();
      channel.eventLoop().submit(() -> channel.writeAndFlush(TestStream.buffer(0, 2 * MB))).sync();
      group.forEach(loop -> loop.submit(() -> {}).syncUninterruptibly());
      assertThat(budgetOf(channel).used()).isLessThan(2L * BUDGET);
    }
  }

  @Test
  void aSlowReaderWhoseQueueFitsIsNeverCutOff() throws Exception {
    Net.Wire wire =
        net.wire(
            budgeted(net),
            channel ->
                channel
                    .config()
                    .setOptions(
                        Map.of(
                            ChannelOption.STALL_MILLIS, 5, ChannelOption.PAUSE_TIMEOUT_MILLIS, 5)));
    writeOnLoop(wire.channel(), 7 * MB);
    for (int i = 0; i < 7; i++) {
      awaitStall(wire.channel());
      assertThat(wire.peer().receive(MB)).isEqualTo(MB);
    }
  }

  @Test
  void evictingSeveralChannelsInOneCallbackDoesNotRaiseTheBudget() throws Exception {
    EventLoop loop = budgeted(net).next();
    List<Channel> channels = new ArrayList<>();
    for (int i = 0; i < 16; i++) channels.add(net.wire(loop, _ -> {}).channel());
    long peak =
        loop.submit(
                () -> {
                  long most = 0;
                  for (int i = 0; i < 16 * 1024; i++) {
                    write(channels.get(i % 16), 0, MESSAGE);
                    most = Math.max(most, budgetOf(channels.getFirst()).used());
                  }
                  return most;
                })
            .get();
    assertThat(peak).isLessThan(BUDGET + 2L * MB);
  }

  @Test
  void aThreadThatFlushesOnlyAtTheEndDoesNotWaitInVain() throws Exception {
    Net.Wire wire = net.wire(budgeted(net), Budgets::neverStall);
    Thread.ofVirtual()
        .start(() -> {
          for (int at = 0; at < 2 * BUDGET; at += MESSAGE)
            wire.channel().write(TestStream.buffer(at, MESSAGE));
          wire.channel().close();
        });
    assertThat(wire.peer().receiveToEnd()).isEqualTo(2 * BUDGET);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void writesHeldByAHandlerOnAnotherExecutorCountAgainstTheBudget(boolean forInput)
      throws Exception {
    var holder =
        new ChannelOutboundHandlerAdapter() {
          final List<Charge> charges = new ArrayList<>();

          @Override
          public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            if (forInput) Flow.of(ctx.channel()).queueUntilInput(message, charges::add);
            else charges.add(Flow.of(ctx.channel()).queueBehind(message));
            ReferenceCountUtil.release(message);
            promise.setSuccess();
          }

          @Override
          public void handlerRemoved(ChannelHandlerContext ctx) {
            charges.forEach(Charge::release);
          }
        };
    EventExecutorGroup executor = net.loop();
    Channel channel =
        net.wire(
                budgeted(net),
                each -> {
                  each.setOption(ChannelOption.WRITER_WAIT_MILLIS, 0);
                  each.pipeline().addLast(executor, holder);
                })
            .channel();
    for (long at = 0; at < 4L * BUDGET && channel.isOpen(); at += MESSAGE)
      channel.writeAndFlush(TestStream.buffer(at, MESSAGE)).await();
    Await.until("it is evicted", () -> logs.has("was evicted"));
    Await.until("it is all refunded", () -> budgetOf(channel).used() < 256 * KB);
  }

  @Test
  void aSmallStalledChannelOutlastsOneThatHoldsMuch() throws Exception {
    EventLoopGroup group = budgeted(net);
    Net.Wire small = net.wire(group, Budgets::stallSoon);
    writeOnLoop(small.channel(), 512 * KB);
    awaitStall(small.channel());
    Channel large = net.wire(group, Budgets::neverStall).channel();
    writeOnLoop(large, 2 * BUDGET);
    large.closeFuture().sync();
    assertThat(small.peer().receive(512 * KB)).isEqualTo(512 * KB);
  }

  @Test
  void aLargeMessageThatHasGoneLeavesNoAllowance() throws Exception {
    Net.Wire wire = net.wire(budgeted(net), Budgets::neverStall);
    wire.channel().writeAndFlush(TestStream.buffer(0, 4 * BUDGET));
    write(wire.channel(), 4L * BUDGET, MB);
    wire.peer().receive(4L * BUDGET);
    writeOnLoop(wire.channel(), BUDGET + 2L * MB);
    wire.channel().closeFuture().sync();
    Await.until("it is logged", () -> logs.has("was evicted"));
  }

  @Test
  void aThreadThatWritesLargeMessagesIsSlowedToo() throws Exception {
    Net.Wire wire = net.wire(budgeted(net), Budgets::neverStall);
    Thread.ofVirtual()
        .start(() -> {
          for (long at = 0; at < 60 * MB; at += 6 * MB)
            wire.channel().writeAndFlush(TestStream.buffer(at, 6 * MB));
        });
    assertThat(wire.peer().receive(60 * MB)).isEqualTo(60 * MB);
  }

  @Test
  void underThreeQuartersAThreadNeverWaits() throws Exception {
    Net.Wire wire = net.wire(budgeted(net), Budgets::neverStall);
    CountDownLatch gate = block(wire.channel());
    write(wire.channel(), 0, 5 * MB);
    gate.countDown();
    assertThat(wire.peer().receive(5 * MB)).isEqualTo(5 * MB);
  }

  @Test
  void aThreadWaitsOnlyOnceForALoopThatItKeepsFromRunning() throws Exception {
    Net.Wire wire =
        net.wire(budgeted(net), channel -> channel.setOption(ChannelOption.STALL_MILLIS, 1500));
    CountDownLatch gate = block(wire.channel());
    write(wire.channel(), 0, 7 * MB); // Thirty more waits would outlast the gate.
    assertThat(wire.channel().bytesBeforeWritable()).isGreaterThan(6 * MB);
    gate.countDown();
    assertThat(wire.peer().receive(7 * MB)).isEqualTo(7 * MB);
  }

  @Test
  void aWritersWaitEndsAtTheLimitThatIsSet() throws Exception {
    Channel channel = net.wire(budgeted(net), Budgets::neverStall).channel();
    channel.setOption(ChannelOption.WRITER_WAIT_MILLIS, 1);
    assertThat(write(channel, 0, 2L * BUDGET).getLast().await().cause())
        .isInstanceOf(ChannelEvictedException.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aThreadWaitsWhenVeryManyObjectsAwaitTheirEncoder(boolean offloaded) throws Exception {
    var gate = new CountDownLatch(1);
    ChannelHandler encoder =
        new ChannelOutboundHandlerAdapter() {
          @Override
          public void write(ChannelHandlerContext ctx, Object position, ChannelPromise promise)
              throws InterruptedException {
            gate.await();
            ctx.write(TestStream.buffer((Integer) position, 1), promise);
          }
        };
    EventExecutorGroup executor = offloaded ? net.loop() : null;
    Net.Wire wire = net.wire(net.loop(), channel -> channel.pipeline().addLast(executor, encoder));
    neverStall(wire.channel());
    var written = new AtomicInteger();
    Thread producer =
        Thread.ofPlatform()
            .start(() -> {
              while (written.get() < 20_000)
                wire.channel().writeAndFlush(written.getAndIncrement());
            });
    Await.until("the producer waits", () -> producer.getState() == Thread.State.TIMED_WAITING);
    assertThat(written.get()).isBetween(1000, 2000);
    gate.countDown();
    assertThat(wire.peer().receive(20_000)).isEqualTo(20_000);
  }

  @Test
  void unfinishedInputCountsAndItsLargestHolderGoes() throws Exception {
    EventLoopGroup group = budgeted(net);
    List<Channel> channels = new ArrayList<>();
    for (int megabytes : List.of(1, 4, 3, 2)) {
      Channel channel = net.wire(group, _ -> {}).channel();
      HeldInput input = Flow.of(channel).heldInput();
      channel.closeFuture().addListener(_ -> input.set(0));
      channel.eventLoop().submit(() -> input.set((long) megabytes * MB)).sync();
      channels.add(channel);
    }
    channels.get(1).closeFuture().sync();
    assertThat(used(channels.getFirst())).isEqualTo(6 * MB);
    assertThat(channels).filteredOn(Channel::isOpen).hasSize(3);
  }

  @Test
  void inputThatClosedChannelsLeaveWithABlockedHandlerIsBounded() throws Exception {
    EventLoopGroup group = net.group(builder -> builder.writeBudget(MB));
    EventLoopGroup executor = net.loop();
    var gate = new CountDownLatch(1);
    executor.submit(() -> gate.await(1, MINUTES));
    Channel last = null;
    for (int i = 0; i < 60; i++) {
      var read = new AtomicLong();
      Handlers.OnRead count =
          (ctx, data) -> {
            int length = data.readableBytes();
            ctx.fireChannelRead(data);
            if (read.addAndGet(length) == 50 * KB) ctx.close();
          };
      Net.Wire wire =
          net.wire(
              group,
              each ->
                  each.pipeline()
                      .addLast(Handlers.onRead(count))
                      .addLast(executor, new Recorder()));
      wire.peer().send(50 * KB);
      last = wire.channel().closeFuture().sync().channel();
    }
    assertThat(used(last)).isLessThan(MB + 256 * KB);
    Await.until("it is logged", () -> logs.has("was evicted"));
    gate.countDown();
  }

  @Test
  void anEvictionFreesAndRefusesTheWritesThatWaitForAnExecutor() throws Exception {
    EventLoopGroup executor = net.loop();
    Channel channel = net.wire(budgeted(net), _ -> {}).channel();
    channel
        .pipeline()
        .addLast(
            executor,
            new ChannelOutboundHandlerAdapter() {
              @Override
              public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
                ctx.write(message, promise);
              }
            });
    var gate = new CountDownLatch(1);
    executor.submit(() -> gate.await(1, MINUTES));
    List<ChannelFuture> writes = writeOnLoop(channel, 4L * BUDGET);
    assertThat(used(channel)).isZero();
    gate.countDown();
    assertThat(writes.getLast().await().cause()).isInstanceOf(ChannelEvictedException.class);
  }

  @Test
  void smallMessagesInRoomyBuffersCountAsTheirBuffers() throws Exception {
    Channel channel = net.wire(budgeted(net), _ -> {}).channel();
    var queue = new PendingWriteQueue(channel);
    long peak =
        channel
            .eventLoop()
            .submit(() -> {
              for (int i = 0; i < 10_000; i++)
                queue.add(channel.alloc().buffer(4 * KB).writeLong(i), channel.newPromise());
              return budgetOf(channel).used();
            })
            .get();
    assertThat(peak).isBetween((long) BUDGET, BUDGET + 2L * MB);
  }

  @Test
  void unflushedWritesAreOfferedToThePeerBeforeTheyCanHaveItEvicted() throws Exception {
    Net.Wire wire = net.wire(budgeted(net), _ -> {});
    for (int at = 0; at < 7 * MB; at += MESSAGE) {
      ByteBuf piece = TestStream.buffer(at, MESSAGE);
      wire.channel().eventLoop().execute(() -> wire.channel().write(piece));
    }
    assertThat(wire.peer().receive(5 * MB)).isEqualTo(5 * MB);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aThreadDoesNotWaitForALoopThatWaitsForItsLock(boolean monitor) throws Exception {
    Net.Wire wire = net.wire(net.loop(), Budgets::neverStall);
    var lock = new ReentrantLock();
    Object guard = new Object();
    lock.lock();
    try {
      synchronized (guard) {
        wire.channel()
            .eventLoop()
            .execute(() -> {
              if (monitor)
                synchronized (guard) {
                  guard.notifyAll();
                }
              lock.lock();
              try {
                lock.newCondition().signalAll();
              } finally {
                lock.unlock();
              }
            });
        for (int i = 0; i < 10_000; i++) wire.channel().write(i).addListener(_ -> {});
        assertThat(((Reactor) wire.channel().eventLoop()).pendingTasks())
            .isGreaterThanOrEqualTo(10_000);
      }
    } finally {
      lock.unlock();
    }
  }

  @Test
  void aVictimWhoseLoopIsEndingIsClosedByThatLoopAlone() throws Exception {
    EventLoopGroup group = budgeted(net);
    Channel victim = net.wire(group, Budgets::neverStall).channel();
    Channel other = net.wire(group, Budgets::neverStall).channel();
    writeOnLoop(victim, 7 * MB);
    EventLoop ending = victim.eventLoop();
    var gate = new CountDownLatch(1);
    var lastTask = new CountDownLatch(1);
    Runnable stay =
        new Runnable() {
          @Override
          public void run() {
            try {
              ending.execute(this);
            } catch (RejectedExecutionException _) {
              lastTask.countDown();
              Await.until("the gate opens", () -> gate.getCount() == 0);
            }
          }
        };
    victim.setOption(ChannelOption.CLOSE_TIMEOUT_MILLIS, 600_000);
    ending.execute(stay);
    ending.shutdownNow();
    lastTask.await();
    writeOnLoop(other, 3 * MB);
    assertThat(victim.closeFuture().isDone()).isFalse();
    gate.countDown();
    assertThat(victim.closeFuture().await(Await.PATIENCE.toMillis())).isTrue();
  }
}
