package io.eddy.util;

/** Describes itself in the report of a leak. */
public interface ResourceLeakHint {
  String toHintString();
}
