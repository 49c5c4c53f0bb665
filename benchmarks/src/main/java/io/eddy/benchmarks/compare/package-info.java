/** Eddy beside Netty: {@code Compare} for costs, and {@code Latency} for latency. Linux only. */
@org.jspecify.annotations.NullMarked
package io.eddy.benchmarks.compare;
