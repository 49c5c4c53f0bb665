package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.handler.codec.DefaultHeaders;
import io.eddy.util.internal.Ascii;

/** What headers ask of a field before they take it. */
record FieldChecks(
    DefaultHeaders.NameValidator<CharSequence> names,
    DefaultHeaders.ValueValidator<CharSequence> values) {
  static final FieldChecks SYNTAX = new FieldChecks(Syntax::name, FieldChecks::printable);
  static final FieldChecks NONE = new FieldChecks(name -> requireNonNull(name, "name"), _ -> {});

  static FieldChecks standard(boolean validate) {
    return validate ? SYNTAX : NONE;
  }

  /** Gives the standard ones themselves where it can, as they are recognized by identity. */
  static FieldChecks of(
      DefaultHeaders.NameValidator<CharSequence> names,
      DefaultHeaders.ValueValidator<CharSequence> values) {
    var checks =
        new FieldChecks(
            requireNonNull(names, "nameValidator"), requireNonNull(values, "valueValidator"));
    return checks.equals(SYNTAX) ? SYNTAX : checks.equals(NONE) ? NONE : checks;
  }

  private static void printable(CharSequence value) {
    if (!Ascii.isPrintable(value)) throw Syntax.unprintable("A header's value", value);
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isSyntax() {
    return this == SYNTAX;
  }

  void check(CharSequence name, CharSequence value) {
    names.validateName(name);
    values.validate(value);
  }
}
