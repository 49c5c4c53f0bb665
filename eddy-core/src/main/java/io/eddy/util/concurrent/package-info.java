/**
 * Futures, executors and timers.
 *
 * <p>Every asynchronous operation returns a {@link Future}: add a listener to it, or wait for it on
 * a thread that is not an event loop. A {@link Promise} is a future that you complete yourself. An
 * {@link EventExecutor} runs tasks and timers, and every event loop is one. For handlers that
 * block, use a {@link VirtualThreadEventExecutorGroup} or a {@link DefaultEventExecutorGroup}.
 *
 * <p>Every task is either run or rejected. Every future tells its listeners: on its executor while
 * that is running, and on the calling thread once it has ended.
 */
package io.eddy.util.concurrent;
