package io.eddy.util.concurrent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.testkit.Await;
import io.eddy.testkit.Logs;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PromiseTest {
  private final DefaultEventExecutor executor = new DefaultEventExecutor();
  private final Promise<String> promise = executor.newPromise();

  @AfterEach
  void endExecutor() {
    executor.close();
  }

  @Test
  void completesOnce() throws Exception {
    assertThat(promise.trySuccess("first")).isTrue();
    assertThat(promise.tryFailure(new IOException())).isFalse();
    assertThat(promise.cancel(false)).isFalse();
    assertThatThrownBy(() -> promise.setSuccess("second"))
        .isInstanceOf(IllegalStateException.class);
    assertThat(promise.get()).isEqualTo("first");
    assertThat(promise.toCompletableFuture().get()).isEqualTo("first");
  }

  @Test
  void syncThrowsTheFailureAndGetWrapsIt() {
    var failure = new IOException();
    promise.setFailure(failure);
    assertThatThrownBy(promise::sync).isSameAs(failure);
    assertThatThrownBy(promise::get).isInstanceOf(ExecutionException.class).hasCause(failure);
    assertThatThrownBy(promise.toCompletableFuture()::join).hasCause(failure);
    assertThat(promise.getNow()).isNull();
  }

  @Test
  void cancellingWorksUntilItIsForbidden() {
    Promise<String> firm = executor.newPromise();
    assertThat(firm.setUncancellable()).isTrue();
    assertThat(firm.cancel(false)).isFalse();
    assertThat(firm.isDone()).isFalse();

    promise.toCompletableFuture().cancel(false);
    assertThat(promise.isCancelled()).isTrue();
    assertThat(promise.setUncancellable()).isFalse();
    assertThat(promise.cause()).isInstanceOf(CancellationException.class).isSameAs(promise.cause());
    assertThatThrownBy(promise::get).isInstanceOf(CancellationException.class);
  }

  @Test
  void listenersRunInOrderOnTheExecutorWhateverOneThrows() {
    Queue<String> calls = new ConcurrentLinkedQueue<>();
    FutureListener<String> removed = _ -> calls.add("removed");
    try (var logs = new Logs()) {
      promise.addListener(_ -> {
        promise.addListener(_ -> calls.add("late"));
        throw new AssertionError("planted");
      });
      promise
          .addListener(removed)
          .addListener(_ -> calls.add("on executor: " + executor.inEventLoop()))
          .removeListener(removed);
      promise.setSuccess(null);
      Await.until("both have run", () -> calls.size() == 2);
      assertThat(calls).containsExactly("on executor: true", "late");
      assertThat(logs.has("planted")).isTrue();
    }
  }

  @Test
  void listenersThatRaceWithTheCompletionAreEachToldOnce() throws Exception {
    int rounds = 20_000;
    var told = new AtomicIntegerArray(rounds);
    var offered = new AtomicReference<Promise<String>>();
    var completer =
        executor.submit(() -> {
          for (int round = 0; round < rounds; round++) {
            while (offered.get() == null) {
              if (executor.isShuttingDown()) return;
              Thread.onSpinWait();
            }
            offered.getAndSet(null).setSuccess("done");
          }
        });
    for (int i = 0; i < rounds; i++) {
      int round = i;
      Promise<String> raced = ImmediateEventExecutor.INSTANCE.newPromise();
      offered.set(raced);
      for (int n = 0; n <= round % 3; n++) raced.addListener(_ -> told.incrementAndGet(round));
      assertThat(raced.await(Await.PATIENCE.toSeconds(), SECONDS)).isTrue();
    }
    completer.sync();
    for (int round = 0; round < rounds; round++)
      assertThat(told.get(round)).isEqualTo(round % 3 + 1);
  }

  @Test
  void listenersAreToldAfterTheExecutorHasEnded() {
    executor.close();
    var told = new AtomicInteger();
    promise
        .addListener(_ -> told.incrementAndGet())
        .setSuccess("done")
        .addListener(_ -> told.incrementAndGet());
    assertThat(told).hasValue(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLongChainOfListenersDoesNotOverflowTheStack(boolean executorEnded) throws Exception {
    if (executorEnded) executor.close();
    Promise<String> last = promise;
    for (int i = 0; i < 100_000; i++) {
      Promise<String> next = executor.newPromise();
      PromiseNotifier.cascade(last, next);
      last = next;
    }
    promise.setSuccess("through");
    assertThat(last.get(20, SECONDS)).isEqualTo("through");
  }

  @Test
  void waitingTimesOutAndRespectsInterrupts() throws Exception {
    assertThat(promise.await(1)).isFalse();
    assertThatThrownBy(() -> promise.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);
    Thread.currentThread().interrupt();
    assertThat(promise.awaitUninterruptibly(1)).isFalse();
    assertThatThrownBy(promise::await).isInstanceOf(InterruptedException.class);
  }

  @Test
  void aCombinerWaitsForAllAndReportsTheFirstFailure() {
    var combiner = new PromiseCombiner(ImmediateEventExecutor.INSTANCE);
    Promise<Void> slow = ImmediateEventExecutor.INSTANCE.newPromise();
    Promise<Void> all = ImmediateEventExecutor.INSTANCE.newPromise();
    var failure = new IOException();
    combiner.addAll(ImmediateEventExecutor.INSTANCE.newFailedFuture(failure), slow);
    combiner.finish(all);
    assertThat(all.isDone()).isFalse();
    slow.setSuccess(null);
    assertThat(all.cause()).isSameAs(failure);
  }
}
