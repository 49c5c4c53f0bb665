package io.eddy.util.internal;

/** Marks the failure of a write that one side no longer wants. It needs no warning. */
public interface Cancellation {}
