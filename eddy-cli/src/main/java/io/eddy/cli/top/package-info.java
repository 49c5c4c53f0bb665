/** {@code eddy top}: a view of another JVM's loops, through its flight recorder. */
@org.jspecify.annotations.NullMarked
package io.eddy.cli.top;
