package io.eddy.handler.codec.http2.internal;

import io.eddy.util.AsciiString;

/** An entry of a table. Nothing changes the arrays of its two strings. */
record Field(AsciiString name, AsciiString value) {
  long size() {
    return FieldNames.sizeOf(name, value);
  }
}
