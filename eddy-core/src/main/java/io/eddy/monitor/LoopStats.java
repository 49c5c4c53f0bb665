package io.eddy.monitor;

/**
 * One loop's figures, each as of about the same moment. Times and counts of events run from the
 * loop's start, and never go down. Immutable.
 *
 * @param driver {@code io_uring}, {@code epoll} or {@code nio}
 * @param idleNanos time spent waiting for work, or polling and finding none
 * @param ioNanos time spent on I/O, with the handlers that it calls
 * @param taskNanos time spent on tasks and timers
 * @param taskWaitSamples how often the wait of the last task in the queue has been sampled: about
 *     ten times a second, with an empty queue counting as no wait
 * @param taskWaitNanos the sum of those waits
 * @param pausedChannels channels that Eddy keeps from reading until a queue drains
 * @param stalledChannels channels whose peer has stopped reading
 * @param queuedBytes the memory that the loop's channels have in unsent writes and unhandled input
 * @param budgetUsedBytes the same for all the loops that share this one's write budget, to within
 *     256 KiB for each
 * @param wakeUps how often another thread has had to wake the loop
 * @param timesBlocked how often one callback has kept the loop for too long
 */
public record LoopStats(
    String name,
    String driver,
    long idleNanos,
    long ioNanos,
    long taskNanos,
    long tasksRun,
    int queuedTasks,
    long taskWaitSamples,
    long taskWaitNanos,
    int timers,
    int channels,
    int pausedChannels,
    int stalledChannels,
    long bytesRead,
    long bytesWritten,
    long queuedBytes,
    long budgetUsedBytes,
    long budgetBytes,
    long wakeUps,
    long selectorRebuilds,
    long timesBlocked,
    long evictions) {

  /** The share of its time, from 0 to 1, that the loop has worked since an earlier snapshot. */
  public double busyShareSince(LoopStats earlier) {
    long busy = ioNanos + taskNanos - earlier.ioNanos - earlier.taskNanos;
    return busy == 0 ? 0 : (double) busy / (busy + idleNanos - earlier.idleNanos);
  }
}
