package io.eddy.differential.interpreter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.differential.Action.Write;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Makes messages, and describes things in words that do not depend on the library. */
final class Messages {
  static final int LARGE = 1 << 20;

  private static final byte[] LARGE_CONTENT = new byte[LARGE];

  static {
    for (int i = 0; i < LARGE; i++) LARGE_CONTENT[i] = (byte) ('a' + i % 23);
  }

  private Messages() {}

  static Object of(Write write, ByteBufAllocator allocator) {
    byte[] bytes = bytes("<w" + write.id() + ">");
    // Some are long, since a library may copy short writes and queue the others.
    if (write.id() % 5 == 4) bytes = Arrays.copyOf(bytes, 3000);
    return switch (write.payload()) {
      case HEAP -> allocator.heapBuffer().writeBytes(bytes);
      case DIRECT -> allocator.directBuffer().writeBytes(bytes);
      case COMPOSITE ->
          allocator
              .compositeBuffer()
              .addComponent(true, Unpooled.copiedBuffer(bytes, 0, 2))
              .addComponent(true, allocator.directBuffer().writeBytes(bytes, 2, bytes.length - 2));
      case REUSED_ARRAY -> Unpooled.wrappedBuffer(bytes);
      case EMPTY -> allocator.directBuffer();
      case LARGE -> Unpooled.wrappedBuffer(LARGE_CONTENT);
      case TEXT -> "text" + write.id();
    };
  }

  static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  static String describe(Object thing) {
    return switch (thing) {
      case null -> "";
      case ByteBuf buffer when buffer.refCnt() == 0 -> "a released buffer";
      case ByteBuf buffer when buffer.readableBytes() == LARGE -> "a large buffer";
      case ByteBuf buffer -> describe(ByteBufUtil.getBytes(buffer));
      case byte[] bytes when bytes.length <= 80 -> '"' + new String(bytes, ISO_8859_1) + '"';
      case byte[] bytes -> bytes.length + " bytes with CRC " + crc(bytes);
      case String text -> text;
      case Run.Planted planted -> planted.getMessage();
      case Throwable failure when failure.getCause() instanceof Run.Planted planted ->
          publicName(failure.getClass()) + " of " + planted.getMessage();
      default -> publicName(thing.getClass());
    };
  }

  private static long crc(byte[] bytes) {
    var crc = new CRC32();
    crc.update(bytes);
    return crc.getValue();
  }

  /** The nearest class that a portable program can name. */
  private static String publicName(Class<?> type) {
    boolean hidden =
        !Modifier.isPublic(type.getModifiers())
            || type.isMemberClass()
            || type.getSimpleName().startsWith("Stackless")
            || type.getName().contains(".internal.");
    return hidden ? publicName(type.getSuperclass()) : type.getSimpleName();
  }
}
