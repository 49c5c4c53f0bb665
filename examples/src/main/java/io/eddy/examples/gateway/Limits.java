package io.eddy.examples.gateway;

import static java.time.Duration.ofSeconds;

import java.time.Duration;

/**
 * What bounds the gateway's waits.
 *
 * @param connectionsPerLoop the size of each loop's pool
 * @param connect for a connection to the upstream
 * @param acquire for a place in a full pool
 * @param responseHead from the end of a request to the head of its final response
 * @param idle for a client's next request head, and for a body that moves in neither direction
 * @param parked for an unused pooled connection, which is best closed before the upstream does so
 * @param drain for the requests that are under way at shutdown
 */
record Limits(
    int connectionsPerLoop,
    Duration connect,
    Duration acquire,
    Duration responseHead,
    Duration idle,
    Duration parked,
    Duration drain) {
  static final Limits DEFAULT =
      new Limits(
          256,
          ofSeconds(5),
          ofSeconds(10),
          ofSeconds(60),
          ofSeconds(60),
          ofSeconds(4),
          ofSeconds(25));
}
