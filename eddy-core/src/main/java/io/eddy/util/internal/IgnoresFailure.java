package io.eddy.util.internal;

/**
 * Marks a listener of Eddy's own that tells nobody of a failed write, which is then still logged.
 */
public interface IgnoresFailure {}
