package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;

import io.eddy.handler.codec.CharSequenceValueConverter;
import io.eddy.handler.codec.DefaultHeaders;
import io.eddy.handler.codec.http2.internal.FieldNames;
import io.eddy.util.AsciiString;
import io.eddy.util.internal.Throwables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@link Http2Headers} in an array. With validation, which is the default, a name that is not in
 * lower case or a repeated pseudo-header throws {@link Http2Exception}, and a value with NUL, CR,
 * LF or leading white space throws {@link IllegalArgumentException}.
 */
public class DefaultHttp2Headers extends DefaultHeaders<CharSequence, CharSequence, Http2Headers>
    implements Http2Headers {
  private static final NameValidator<CharSequence> ANY_NAME = _ -> {};
  private static final ValueValidator<CharSequence> ANY_VALUE = _ -> {};

  private static final NameValidator<CharSequence> VALID_NAME =
      name -> {
        String problem = FieldRules.problemWithName(name);
        if (problem != null) throw refusal(problem);
      };

  private static final ValueValidator<CharSequence> VALID_VALUE =
      value -> {
        if (!FieldRules.isValue(value))
          throw new IllegalArgumentException("A header's value cannot hold NUL, CR or LF");
        if (!value.isEmpty() && FieldRules.isBlank(value.charAt(0)))
          throw new IllegalArgumentException("A header's value cannot start with white space");
      };

  private final boolean validates;

  public DefaultHttp2Headers() {
    this(true);
  }

  public DefaultHttp2Headers(boolean validate) {
    this(validate, 8);
  }

  public DefaultHttp2Headers(boolean validate, int sizeHint) {
    this(validate, validate, sizeHint);
  }

  public DefaultHttp2Headers(boolean validateNames, boolean validateValues, int sizeHint) {
    super(
        AsciiString.CASE_SENSITIVE_HASHER,
        CharSequenceValueConverter.INSTANCE,
        validateNames ? VALID_NAME : ANY_NAME,
        sizeHint,
        validateValues ? VALID_VALUE : ANY_VALUE);
    validates = validateNames;
  }

  private static RuntimeException refusal(String problem) {
    return Throwables.sneak(connectionError(PROTOCOL_ERROR, problem));
  }

  final void addDecoded(CharSequence name, CharSequence value) {
    addValidated(name, value);
  }

  @Override
  protected void beforeAdd(CharSequence name) {
    if (validates && PseudoHeaderName.hasPseudoHeaderFormat(name) && contains(name))
      throw refusal("The pseudo-header " + name + " is repeated");
  }

  @Override
  public Iterator<Map.Entry<CharSequence, CharSequence>> iterator() {
    if (isInOrder()) return super.iterator();
    List<Map.Entry<CharSequence, CharSequence>> sorted = new ArrayList<>(size());
    super.iterator().forEachRemaining(sorted::add);
    sorted.sort(
        Comparator.comparing(field -> !PseudoHeaderName.hasPseudoHeaderFormat(field.getKey())));
    return Collections.unmodifiableList(sorted).iterator();
  }

  private boolean isInOrder() {
    boolean pastPseudoHeaders = false;
    for (var fields = super.iterator(); fields.hasNext(); ) {
      boolean isPseudo = PseudoHeaderName.hasPseudoHeaderFormat(fields.next().getKey());
      if (isPseudo && pastPseudoHeaders) return false;
      pastPseudoHeaders = !isPseudo;
    }
    return true;
  }

  @Override
  public Http2Headers clear() {
    return super.clear();
  }

  @Override
  public Iterator<CharSequence> valueIterator(CharSequence name) {
    return super.valueIterator(name);
  }

  @Override
  public boolean contains(CharSequence name, CharSequence value) {
    return contains(name, value, false);
  }

  @Override
  public boolean contains(CharSequence name, CharSequence value, boolean caseInsensitive) {
    return contains(
        name,
        value,
        caseInsensitive ? AsciiString.CASE_INSENSITIVE_HASHER : AsciiString.CASE_SENSITIVE_HASHER);
  }

  @Override
  public Http2Headers method(CharSequence value) {
    return set(FieldNames.METHOD, value);
  }

  @Override
  public @Nullable CharSequence method() {
    return get(FieldNames.METHOD);
  }

  @Override
  public Http2Headers scheme(CharSequence value) {
    return set(FieldNames.SCHEME, value);
  }

  @Override
  public @Nullable CharSequence scheme() {
    return get(FieldNames.SCHEME);
  }

  @Override
  public Http2Headers authority(CharSequence value) {
    return set(FieldNames.AUTHORITY, value);
  }

  @Override
  public @Nullable CharSequence authority() {
    return get(FieldNames.AUTHORITY);
  }

  @Override
  public Http2Headers path(CharSequence value) {
    return set(FieldNames.PATH, value);
  }

  @Override
  public @Nullable CharSequence path() {
    return get(FieldNames.PATH);
  }

  @Override
  public Http2Headers status(CharSequence value) {
    return set(FieldNames.STATUS, value);
  }

  @Override
  public @Nullable CharSequence status() {
    return get(FieldNames.STATUS);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Http2Headers headers
        && equals(headers, AsciiString.CASE_SENSITIVE_HASHER);
  }

  @Override
  public int hashCode() {
    return hashCode(AsciiString.CASE_SENSITIVE_HASHER);
  }
}
