/**
 * Programs that are written once and run on both libraries, each in a JVM of its own. They may use
 * only the API that Eddy and Netty share, apart from {@code Drivers}, of which each has its own.
 */
@org.jspecify.annotations.NullMarked
package io.eddy.benchmarks.programs;
