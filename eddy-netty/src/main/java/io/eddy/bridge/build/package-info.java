/**
 * Builds the bridge, and is not part of it.
 *
 * <p>This module's sources are written under {@code io.eddy}, like the libraries that they
 * complete. {@link io.eddy.bridge.build.Assembler} takes the classes of both, merges each class
 * marked {@link io.eddy.bridge.build.AddsTo} into its target, and moves everything to {@code
 * io.netty}.
 */
@NullMarked
package io.eddy.bridge.build;

import org.jspecify.annotations.NullMarked;
