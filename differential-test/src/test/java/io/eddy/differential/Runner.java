package io.eddy.differential;

import java.io.Closeable;

/** Runs programs on one library and one medium. */
public interface Runner extends Closeable {
  Trace run(Program program);
}
