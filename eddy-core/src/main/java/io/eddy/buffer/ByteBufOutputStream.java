package io.eddy.buffer;

import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Appends to a buffer, which stays the caller's. One thread at a time may write. */
public class ByteBufOutputStream extends OutputStream implements DataOutput {
  private final ByteBuf buffer;
  private final DataOutput data;
  private final int start;

  @SuppressWarnings("this-escape")
  public ByteBufOutputStream(ByteBuf buffer) {
    this.buffer = buffer;
    start = buffer.writerIndex();
    data = new DataOutputStream(this);
  }

  public ByteBuf buffer() {
    return buffer;
  }

  /** How far the buffer's writer index has moved since this stream was made. */
  public int writtenBytes() {
    return buffer.writerIndex() - start;
  }

  @Override
  public void write(int value) throws IOException {
    buffer.writeByte(value);
  }

  @Override
  public void write(byte[] source) throws IOException {
    buffer.writeBytes(source);
  }

  @Override
  public void write(byte[] source, int offset, int length) throws IOException {
    buffer.writeBytes(source, offset, length);
  }

  @Override
  public void writeBoolean(boolean value) throws IOException {
    buffer.writeBoolean(value);
  }

  @Override
  public void writeByte(int value) throws IOException {
    buffer.writeByte(value);
  }

  @Override
  public void writeShort(int value) throws IOException {
    buffer.writeShort(value);
  }

  @Override
  public void writeChar(int value) throws IOException {
    buffer.writeChar(value);
  }

  @Override
  public void writeInt(int value) throws IOException {
    buffer.writeInt(value);
  }

  @Override
  public void writeLong(long value) throws IOException {
    buffer.writeLong(value);
  }

  @Override
  public void writeFloat(float value) throws IOException {
    data.writeFloat(value);
  }

  @Override
  public void writeDouble(double value) throws IOException {
    data.writeDouble(value);
  }

  @Override
  public void writeBytes(String value) throws IOException {
    for (int i = 0; i < value.length(); i++) buffer.writeByte(value.charAt(i));
  }

  @Override
  public void writeChars(String value) throws IOException {
    for (int i = 0; i < value.length(); i++) buffer.writeChar(value.charAt(i));
  }

  @Override
  public void writeUTF(String value) throws IOException {
    data.writeUTF(value);
  }
}
