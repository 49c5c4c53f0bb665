import org.jspecify.annotations.NullMarked;

/** Micrometer meters for Eddy's loops, memory and incidents. */
@NullMarked
// Micrometer has no module-info, but fixes its name in its manifest.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module io.eddy.micrometer {
  requires static org.jspecify;
  requires io.eddy.core;
  requires transitive micrometer.core;

  exports io.eddy.micrometer;
}
