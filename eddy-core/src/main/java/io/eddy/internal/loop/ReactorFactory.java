package io.eddy.internal.loop;

import io.eddy.channel.IoEventLoopGroup;
import io.eddy.channel.IoHandlerFactory;
import io.eddy.channel.SelectStrategyFactory;
import io.eddy.channel.SingleThreadIoEventLoop;
import io.eddy.internal.driver.Driver;
import io.eddy.util.internal.Simulator;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;

/** Makes loops of one kind. */
public record ReactorFactory(Maker maker, LoopSettings settings) implements IoHandlerFactory {
  /** A loop's constructor. A simulator that has one makes every loop of its program's groups. */
  @FunctionalInterface
  public interface Maker {
    Reactor make(IoEventLoopGroup parent, Executor threadSource, LoopSettings settings);
  }

  public static ReactorFactory of(Callable<Driver> drivers, SelectStrategyFactory strategies) {
    return new ReactorFactory(
        (parent, threads, settings) -> new Reactor(parent, threads, settings, drivers),
        LoopSettings.of(strategies));
  }

  public ReactorFactory with(LoopSettings other) {
    return new ReactorFactory(maker, other);
  }

  @Override
  public SingleThreadIoEventLoop newLoop(IoEventLoopGroup parent, Executor threadSource) {
    Maker chosen = Simulator.current() instanceof Maker standIn ? standIn : maker;
    return chosen.make(parent, threadSource, settings);
  }
}
