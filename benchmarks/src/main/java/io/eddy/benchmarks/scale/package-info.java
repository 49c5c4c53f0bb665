/** What large servers use: a listener on every loop, TCP Fast Open, UDP offload, and many loops. */
@NullMarked
package io.eddy.benchmarks.scale;

import org.jspecify.annotations.NullMarked;
