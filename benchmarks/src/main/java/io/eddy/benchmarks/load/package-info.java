/** Loads for Linux that check every reply. They use neither library, so they favour neither. */
@org.jspecify.annotations.NullMarked
package io.eddy.benchmarks.load;
