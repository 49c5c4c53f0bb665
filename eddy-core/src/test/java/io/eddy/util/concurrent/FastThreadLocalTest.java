package io.eddy.util.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.Logs;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class FastThreadLocalTest {
  private final List<String> removed = new CopyOnWriteArrayList<>();
  private final FastThreadLocal<String> variable =
      new FastThreadLocal<>() {
        @Override
        protected String initialValue() {
          return "for " + Thread.currentThread().getName();
        }

        @Override
        protected void onRemoval(String value) {
          removed.add(value);
        }
      };

  @Test
  void nullIsAValueAndOnlyRemovalIsReported() {
    variable.remove();
    assertThat(variable.getIfExists()).isNull();
    assertThat(variable.isSet()).isFalse();
    variable.set(null);
    assertThat(variable.get()).isNull();
    variable.set("last");
    variable.remove();
    assertThat(removed).containsExactly("last");
    assertThat(variable.isSet()).isFalse();
  }

  @Test
  void aThreadsOwnValuesAreRemovedAtItsEndEvenIfOneRemovalFails() throws Exception {
    var failing =
        new FastThreadLocal<String>() {
          @Override
          protected void onRemoval(String value) throws IOException {
            throw new IOException("planted");
          }
        };
    try (var logs = new Logs()) {
      var thread = new FastThreadLocalThread(() -> failing.set(variable.get()), "worker");
      thread.start();
      thread.join();
      assertThat(logs.has("onRemoval() failed")).isTrue();
    }
    assertThat(removed).containsExactly("for worker");
    assertThat(variable.isSet()).isFalse();
  }

  @Test
  void anExecutorsValuesAreRemovedBeforeItTerminates() throws Exception {
    var executor = new DefaultEventExecutor();
    String value = executor.submit(variable::get).get();
    executor.shutdownGracefully().sync();
    assertThat(removed).containsExactly(value);
  }

  @Test
  void theDefaultFactorysThreadsRemoveTheirValues() throws Exception {
    Queue<String> gone = new ConcurrentLinkedQueue<>();
    var local =
        new FastThreadLocal<String>() {
          @Override
          protected void onRemoval(String value) {
            gone.add(value);
          }
        };
    Thread thread = new DefaultThreadFactory("pool").newThread(() -> local.set("value"));
    thread.start();
    thread.join();
    assertThat(gone).containsExactly("value");
  }
}
