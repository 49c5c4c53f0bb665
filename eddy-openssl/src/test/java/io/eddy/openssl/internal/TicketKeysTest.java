package io.eddy.openssl.internal;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.handler.ssl.OpenSsl;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TicketKeysTest {
  @Test
  void aKeyEncryptsForAnHourAndIsDroppedOnceItsTicketsHaveExpired() {
    OpenSsl.ensureAvailability();
    var now = new AtomicLong(-5);
    var keys = new TicketKeys(now::get, () -> 90 * 60);
    var first = keys.current().getFirst();
    now.addAndGet(MINUTES.toNanos(59));
    assertThat(keys.current()).containsExactly(first);
    for (int keysKept = 2; keysKept <= 3; keysKept++) {
      now.addAndGet(MINUTES.toNanos(keysKept == 2 ? 2 : 61));
      assertThat(keys.current()).hasSize(keysKept).last().isSameAs(first);
    }
    now.addAndGet(MINUTES.toNanos(61));
    assertThat(keys.current()).hasSize(3).doesNotContain(first);
  }
}
