package io.eddy.bridge.build;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;

/** Renames what a class mentions. All names are in its constant pool, so no code changes. */
final class Names {
  private static final int HEADER_BYTES = 10;

  private Names() {}

  static byte[] rewrite(byte[] classFile, UnaryOperator<String> rename) throws IOException {
    var rewritten = new ByteArrayOutputStream(classFile.length);
    var out = new DataOutputStream(rewritten);
    int copied = 0;
    int position = HEADER_BYTES;
    for (PoolEntry entry : ClassFile.of().parse(classFile).constantPool()) {
      position++; // The tag.
      int end = position + size(entry, classFile, position);
      if (entry instanceof Utf8Entry text) {
        out.write(classFile, copied, position - copied);
        out.writeUTF(rename.apply(text.stringValue()));
        copied = end;
      }
      position = end;
    }
    out.write(classFile, copied, classFile.length - copied);
    return rewritten.toByteArray();
  }

  // JVMS 4.4.
  private static int size(PoolEntry entry, byte[] classFile, int position) {
    return switch (entry.tag()) {
      case PoolEntry.TAG_UTF8 -> 2 + ByteBuffer.wrap(classFile).getChar(position);
      case PoolEntry.TAG_CLASS, PoolEntry.TAG_STRING, PoolEntry.TAG_METHOD_TYPE -> 2;
      case PoolEntry.TAG_METHOD_HANDLE -> 3;
      case PoolEntry.TAG_LONG, PoolEntry.TAG_DOUBLE -> 8;
      default -> 4;
    };
  }
}
