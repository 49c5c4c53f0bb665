/** A log that several nodes agree on and keep on disk, by the Raft algorithm. */
package io.eddy.examples.replicatedlog;
