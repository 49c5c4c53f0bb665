package io.eddy.examples.replicatedlog;

/** One value in the log, and the term of the leader that took it. */
public record Entry(long term, String value) {}
