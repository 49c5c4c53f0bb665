/** The files that take the place of their namesakes when the programs are ported to Netty. */
@org.jspecify.annotations.NullMarked
package io.eddy.benchmarks.programs.netty;
