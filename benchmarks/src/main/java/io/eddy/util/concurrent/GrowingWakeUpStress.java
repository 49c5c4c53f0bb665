package io.eddy.util.concurrent;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** As {@link WakeUpStress}, for a task that finds the queue full and makes it grow. */
@JCStressTest
@Outcome(id = "true, false", expect = Expect.FORBIDDEN, desc = "asleep, and never woken")
@Outcome(expect = Expect.ACCEPTABLE)
@State
public class GrowingWakeUpStress {
  private static final Runnable TASK = Thread::onSpinWait;

  private final TaskQueue queue = new TaskQueue(2);

  public GrowingWakeUpStress() {
    queue.addOwn(TASK); // A chunk keeps one place for its link to the next.
  }

  @Actor
  public void loop(ZZ_Result result) {
    result.r1 = queue.poll() != null && queue.trySleep();
  }

  @Actor
  public void submitter(ZZ_Result result) {
    result.r2 = queue.offer(TASK) && queue.claimWakeup(TASK);
  }
}
