package io.eddy.handler.codec.http.multipart;

import io.eddy.buffer.ByteBuf;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A form's field: a part without a file name. */
public interface Attribute extends HttpData {
  /** The content as text, in this part's charset. */
  String getValue() throws IOException;

  void setValue(String value) throws IOException;

  @Override
  default Attribute copy() {
    return replace(content().copy());
  }

  @Override
  default Attribute duplicate() {
    return replace(content().duplicate());
  }

  @Override
  default Attribute retainedDuplicate() {
    return replace(content().retainedDuplicate());
  }

  @Override
  Attribute replace(ByteBuf content);

  @Override
  Attribute retain();

  @Override
  Attribute retain(int increment);

  @Override
  Attribute touch();

  @Override
  Attribute touch(@Nullable Object hint);
}
