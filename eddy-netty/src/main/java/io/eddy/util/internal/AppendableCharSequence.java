package io.eddy.util.internal;

/** Another name for {@link StringBuilder}. One thread at a time may use it. */
public final class AppendableCharSequence implements CharSequence, Appendable {
  private final StringBuilder text;

  public AppendableCharSequence(int capacity) {
    text = new StringBuilder(Checks.positive(capacity, "capacity"));
  }

  @Override
  public int length() {
    return text.length();
  }

  /** Can only shorten the text. */
  public void setLength(int length) {
    text.setLength(Checks.between(length, 0, length(), "length"));
  }

  public void reset() {
    text.setLength(0);
  }

  @Override
  public char charAt(int index) {
    return text.charAt(index);
  }

  public char charAtUnsafe(int index) {
    return text.charAt(index);
  }

  @Override
  public AppendableCharSequence append(char value) {
    text.append(value);
    return this;
  }

  @Override
  public AppendableCharSequence append(CharSequence more) {
    text.append(more);
    return this;
  }

  @Override
  public AppendableCharSequence append(CharSequence more, int start, int end) {
    text.append(more, start, end);
    return this;
  }

  @Override
  public AppendableCharSequence subSequence(int start, int end) {
    return new AppendableCharSequence(Math.max(1, end - start)).append(text, start, end);
  }

  public String substring(int start, int end) {
    return text.substring(start, end);
  }

  public String subStringUnsafe(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
