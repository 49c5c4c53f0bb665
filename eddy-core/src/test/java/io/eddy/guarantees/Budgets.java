package io.eddy.guarantees;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.internal.flow.Flow;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.Reactor;
import io.eddy.monitor.Monitor;
import io.eddy.testkit.Await;
import io.eddy.testkit.Net;
import io.eddy.testkit.TestStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** What the tests of the budget share. */
final class Budgets {
  static final int BUDGET = 8 << 20;
  static final int MESSAGE = 32 << 10;

  private Budgets() {}

  static MultiThreadIoEventLoopGroup budgeted(Net net) {
    return net.group(builder -> builder.loops(2).writeBudget(BUDGET));
  }

  static Budget budgetOf(Channel channel) {
    return ((Reactor) channel.eventLoop()).account().budget();
  }

  /** Loops report in lumps, so this has each of them report the rest. */
  static long used(Channel channel) {
    channel
        .eventLoop()
        .parent()
        .forEach(loop -> loop.submit(((Reactor) loop).account()::publish).syncUninterruptibly());
    return budgetOf(channel).used();
  }

  static void neverStall(Channel channel) {
    channel.setOption(ChannelOption.STALL_MILLIS, 600_000);
  }

  static void stallSoon(Channel channel) {
    channel.setOption(ChannelOption.STALL_MILLIS, 20);
  }

  static List<ChannelFuture> write(Channel channel, long from, long total) {
    List<ChannelFuture> writes = new ArrayList<>();
    for (long at = from; at < from + total; at += MESSAGE)
      writes.add(channel.writeAndFlush(TestStream.buffer(at, MESSAGE)));
    return writes;
  }

  static List<ChannelFuture> writeOnLoop(Channel channel, long total) throws Exception {
    return channel.eventLoop().submit(() -> write(channel, 0, total)).get();
  }

  static void awaitStall(Channel channel) {
    String id = channel.id().asShortText();
    Await.until(
        "it is stalled",
        () ->
            Monitor.loops().stream()
                .flatMap(loop -> loop.queues().stream())
                .anyMatch(queue -> queue.stalled() && queue.channel().contains(id)));
  }

  static boolean isPaused(Channel channel) {
    return channel
        .eventLoop()
        .submit(() -> Flow.of(channel).isPaused())
        .syncUninterruptibly()
        .getNow();
  }

  /** Waits for a pause that lasts, as opposed to one that a flush ends. */
  static void awaitPause(Channel channel) {
    Await.until(
        "it stays paused",
        () -> {
          long before = budgetOf(channel).used();
          boolean paused = isPaused(channel);
          channel.eventLoop().schedule(() -> {}, 30, MILLISECONDS).syncUninterruptibly();
          return paused && isPaused(channel) && budgetOf(channel).used() == before;
        });
  }

  /** Keeps the loop busy until the result is counted down. */
  static CountDownLatch block(Channel channel) {
    var gate = new CountDownLatch(1);
    channel.eventLoop().submit(() -> gate.await(Await.PATIENCE.toMillis(), MILLISECONDS));
    return gate;
  }
}
