package io.eddy.util.concurrent;

/** A listener for a plain {@link Future}. It runs on the future's executor. */
@FunctionalInterface
public interface FutureListener<V> extends GenericFutureListener<Future<V>> {}
