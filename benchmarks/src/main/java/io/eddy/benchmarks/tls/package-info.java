/** A soak that looks for native memory which TLS handshakes leave behind. */
@org.jspecify.annotations.NullMarked
package io.eddy.benchmarks.tls;
