package io.eddy.handler.codec.http2;

import io.eddy.handler.codec.EmptyHeaders;
import io.eddy.handler.codec.http2.internal.FieldNames;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Headers that have no field, and take none. Any thread may use them. */
public final class EmptyHttp2Headers extends EmptyHeaders<CharSequence, CharSequence, Http2Headers>
    implements Http2Headers {
  public static final EmptyHttp2Headers INSTANCE = new EmptyHttp2Headers();

  private EmptyHttp2Headers() {}

  @Override
  public Iterator<CharSequence> valueIterator(CharSequence name) {
    return Collections.emptyIterator();
  }

  @Override
  public boolean contains(CharSequence name, CharSequence value, boolean caseInsensitive) {
    return false;
  }

  @Override
  public Http2Headers method(CharSequence value) {
    return set(FieldNames.METHOD, value);
  }

  @Override
  public @Nullable CharSequence method() {
    return null;
  }

  @Override
  public Http2Headers scheme(CharSequence value) {
    return set(FieldNames.SCHEME, value);
  }

  @Override
  public @Nullable CharSequence scheme() {
    return null;
  }

  @Override
  public Http2Headers authority(CharSequence value) {
    return set(FieldNames.AUTHORITY, value);
  }

  @Override
  public @Nullable CharSequence authority() {
    return null;
  }

  @Override
  public Http2Headers path(CharSequence value) {
    return set(FieldNames.PATH, value);
  }

  @Override
  public @Nullable CharSequence path() {
    return null;
  }

  @Override
  public Http2Headers status(CharSequence value) {
    return set(FieldNames.STATUS, value);
  }

  @Override
  public @Nullable CharSequence status() {
    return null;
  }
}
