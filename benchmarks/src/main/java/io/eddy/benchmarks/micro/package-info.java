/** JMH benchmarks. {@code scripts/jmh} runs them. */
@org.jspecify.annotations.NullMarked
package io.eddy.benchmarks.micro;
