package io.eddy.util.concurrent;

/** An executor that runs one task at a time, in the order they came. Any thread may call it. */
public interface OrderedEventExecutor extends EventExecutor {}
