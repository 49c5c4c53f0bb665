/** {@code eddy port}: whether classes compiled for Netty will link against Eddy. */
@org.jspecify.annotations.NullMarked
package io.eddy.cli.port;
