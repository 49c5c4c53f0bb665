package io.eddy.buffer;

import io.eddy.bridge.build.AddsTo;
import java.nio.ByteBuffer;

/** Inherited methods with a narrower return type, which compiled callers name. */
@AddsTo(CompositeByteBuf.class)
final class CompositeByteBufAdditions {
  private CompositeByteBufAdditions() {}

  public CompositeByteBuf markReaderIndex() {
    return (CompositeByteBuf) self().markReaderIndex();
  }

  public CompositeByteBuf resetReaderIndex() {
    return (CompositeByteBuf) self().resetReaderIndex();
  }

  public CompositeByteBuf markWriterIndex() {
    return (CompositeByteBuf) self().markWriterIndex();
  }

  public CompositeByteBuf resetWriterIndex() {
    return (CompositeByteBuf) self().resetWriterIndex();
  }

  public CompositeByteBuf ensureWritable(int size) {
    return (CompositeByteBuf) self().ensureWritable(size);
  }

  public CompositeByteBuf setBoolean(int index, boolean value) {
    return (CompositeByteBuf) self().setBoolean(index, value);
  }

  public CompositeByteBuf setByte(int index, int value) {
    return (CompositeByteBuf) self().setByte(index, value);
  }

  public CompositeByteBuf setShort(int index, int value) {
    return (CompositeByteBuf) self().setShort(index, value);
  }

  public CompositeByteBuf setMedium(int index, int value) {
    return (CompositeByteBuf) self().setMedium(index, value);
  }

  public CompositeByteBuf setInt(int index, int value) {
    return (CompositeByteBuf) self().setInt(index, value);
  }

  public CompositeByteBuf setLong(int index, long value) {
    return (CompositeByteBuf) self().setLong(index, value);
  }

  public CompositeByteBuf setChar(int index, int value) {
    return (CompositeByteBuf) self().setChar(index, value);
  }

  public CompositeByteBuf setFloat(int index, float value) {
    return (CompositeByteBuf) self().setFloat(index, value);
  }

  public CompositeByteBuf setDouble(int index, double value) {
    return (CompositeByteBuf) self().setDouble(index, value);
  }

  public CompositeByteBuf writeBoolean(boolean value) {
    return (CompositeByteBuf) self().writeBoolean(value);
  }

  public CompositeByteBuf writeShort(int value) {
    return (CompositeByteBuf) self().writeShort(value);
  }

  public CompositeByteBuf writeMedium(int value) {
    return (CompositeByteBuf) self().writeMedium(value);
  }

  public CompositeByteBuf writeLong(long value) {
    return (CompositeByteBuf) self().writeLong(value);
  }

  public CompositeByteBuf writeChar(int value) {
    return (CompositeByteBuf) self().writeChar(value);
  }

  public CompositeByteBuf writeFloat(float value) {
    return (CompositeByteBuf) self().writeFloat(value);
  }

  public CompositeByteBuf writeDouble(double value) {
    return (CompositeByteBuf) self().writeDouble(value);
  }

  public CompositeByteBuf getBytes(int index, byte[] target) {
    return (CompositeByteBuf) self().getBytes(index, target);
  }

  public CompositeByteBuf getBytes(int index, byte[] target, int targetIndex, int length) {
    return (CompositeByteBuf) self().getBytes(index, target, targetIndex, length);
  }

  public CompositeByteBuf getBytes(int index, ByteBuffer target) {
    return (CompositeByteBuf) self().getBytes(index, target);
  }

  public CompositeByteBuf getBytes(int index, ByteBuf target) {
    return (CompositeByteBuf) self().getBytes(index, target);
  }

  public CompositeByteBuf getBytes(int index, ByteBuf target, int length) {
    return (CompositeByteBuf) self().getBytes(index, target, length);
  }

  public CompositeByteBuf getBytes(int index, ByteBuf target, int targetIndex, int length) {
    return (CompositeByteBuf) self().getBytes(index, target, targetIndex, length);
  }

  public CompositeByteBuf setBytes(int index, byte[] source) {
    return (CompositeByteBuf) self().setBytes(index, source);
  }

  public CompositeByteBuf setBytes(int index, byte[] source, int sourceIndex, int length) {
    return (CompositeByteBuf) self().setBytes(index, source, sourceIndex, length);
  }

  public CompositeByteBuf setBytes(int index, ByteBuffer source) {
    return (CompositeByteBuf) self().setBytes(index, source);
  }

  public CompositeByteBuf setBytes(int index, ByteBuf source) {
    return (CompositeByteBuf) self().setBytes(index, source);
  }

  public CompositeByteBuf setBytes(int index, ByteBuf source, int length) {
    return (CompositeByteBuf) self().setBytes(index, source, length);
  }

  public CompositeByteBuf setBytes(int index, ByteBuf source, int sourceIndex, int length) {
    return (CompositeByteBuf) self().setBytes(index, source, sourceIndex, length);
  }

  public CompositeByteBuf setZero(int index, int length) {
    return (CompositeByteBuf) self().setZero(index, length);
  }

  public CompositeByteBuf readBytes(byte[] target, int targetIndex, int length) {
    return (CompositeByteBuf) self().readBytes(target, targetIndex, length);
  }

  public CompositeByteBuf readBytes(ByteBuffer target) {
    return (CompositeByteBuf) self().readBytes(target);
  }

  public CompositeByteBuf readBytes(ByteBuf target) {
    return (CompositeByteBuf) self().readBytes(target);
  }

  public CompositeByteBuf readBytes(ByteBuf target, int length) {
    return (CompositeByteBuf) self().readBytes(target, length);
  }

  public CompositeByteBuf readBytes(ByteBuf target, int targetIndex, int length) {
    return (CompositeByteBuf) self().readBytes(target, targetIndex, length);
  }

  public CompositeByteBuf writeBytes(byte[] source, int sourceIndex, int length) {
    return (CompositeByteBuf) self().writeBytes(source, sourceIndex, length);
  }

  public CompositeByteBuf writeBytes(ByteBuffer source) {
    return (CompositeByteBuf) self().writeBytes(source);
  }

  public CompositeByteBuf writeBytes(ByteBuf source, int length) {
    return (CompositeByteBuf) self().writeBytes(source, length);
  }

  public CompositeByteBuf writeBytes(ByteBuf source, int sourceIndex, int length) {
    return (CompositeByteBuf) self().writeBytes(source, sourceIndex, length);
  }

  public CompositeByteBuf writeZero(int length) {
    return (CompositeByteBuf) self().writeZero(length);
  }

  private ByteBuf self() {
    return (ByteBuf) (Object) this;
  }
}
