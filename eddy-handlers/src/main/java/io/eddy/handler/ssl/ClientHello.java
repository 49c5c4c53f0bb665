package io.eddy.handler.ssl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.codec.TooLongFrameException;
import io.eddy.handler.ssl.internal.Records;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Gathers a client's first message from its records, and finds the host name in it. */
final class ClientHello {
  private static final int HEADER = 4;
  private static final int CLIENT_HELLO = 1;
  private static final int SERVER_NAME = 0;
  private static final Pattern HOST_NAME = Pattern.compile("[a-z0-9_-][a-z0-9_.-]{0,254}");

  private final int maxLength;
  private final ByteBuf message = Unpooled.buffer(0);

  /** How far into the input the records have been copied. */
  private int scanned;

  ClientHello(int maxLength) {
    this.maxLength = maxLength;
  }

  /** Returns the message's body once all of it has come. The input is left for the handshake. */
  @Nullable ByteBuf gather(ByteBuf in) throws SSLException {
    while (true) {
      int start = in.readerIndex() + scanned;
      int length = Records.lengthAt(in, start);
      if (in.writerIndex() - start < length) return null;
      if (in.getByte(start) != Records.HANDSHAKE || length == Records.HEADER) throw malformed();
      message.writeBytes(in, start + Records.HEADER, length - Records.HEADER);
      scanned += length;
      if (message.readableBytes() < HEADER) continue;
      if (message.getByte(0) != CLIENT_HELLO) throw malformed();
      int announced = message.getUnsignedMedium(1);
      if (announced > maxLength) {
        throw new TooLongFrameException(
            "A ClientHello of " + announced + " bytes exceeds the limit of " + maxLength);
      }
      if (message.readableBytes() >= HEADER + announced) return message.slice(HEADER, announced);
    }
  }

  /** In lower case, or null if there is none. See RFC 8446, 4.1.2, and RFC 6066, 3. */
  static @Nullable String hostName(ByteBuf body) throws SSLException {
    try {
      ByteBuf in = body.slice().skipBytes(2 + 32); // version and random
      in.skipBytes(in.readUnsignedByte()); // session
      in.skipBytes(in.readUnsignedShort()); // cipher suites
      in.skipBytes(in.readUnsignedByte()); // compression
      ByteBuf extensions = in.isReadable() ? vector(in) : in;
      while (extensions.isReadable()) {
        int type = extensions.readUnsignedShort();
        ByteBuf data = vector(extensions);
        if (type == SERVER_NAME) return firstName(vector(data));
      }
      return null;
    } catch (IndexOutOfBoundsException _) {
      throw malformed();
    }
  }

  private static @Nullable String firstName(ByteBuf names) throws SSLException {
    if (names.readByte() != 0) return null;
    String name = vector(names).toString(ISO_8859_1).toLowerCase(Locale.ROOT);
    // Mappings put the name in paths, queries and logs.
    if (!HOST_NAME.matcher(name).matches() || name.contains(".."))
      throw new SSLHandshakeException("The client's server name (SNI) is not a host name");
    return name;
  }

  private static ByteBuf vector(ByteBuf in) {
    return in.readSlice(in.readUnsignedShort());
  }

  private static SSLException malformed() {
    return new SSLHandshakeException("The client's first TLS message is not a sound ClientHello");
  }
}
