package io.eddy.handler.codec.http.multipart;

import io.eddy.util.ReferenceCounted;
import org.jspecify.annotations.Nullable;

/** A named part of a form. One thread at a time may use it. */
public interface InterfaceHttpData extends Comparable<InterfaceHttpData>, ReferenceCounted {
  /** The kinds of part. Eddy makes only the first two. */
  enum HttpDataType {
    Attribute,
    FileUpload,
    InternalAttribute
  }

  String getName();

  HttpDataType getHttpDataType();

  @Override
  InterfaceHttpData retain();

  @Override
  InterfaceHttpData retain(int increment);

  @Override
  InterfaceHttpData touch();

  @Override
  InterfaceHttpData touch(@Nullable Object hint);
}
