package io.eddy.benchmarks.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** A batch of requests, and the exact bytes that must come back. */
record Exchange(MemorySegment request, MemorySegment reply) {
  private static final byte[] HTTP_REQUEST =
      """
      GET /plaintext HTTP/1.1\r
      Host: localhost\r
      Connection: keep-alive\r
      User-Agent: benchmark/1.0\r
      Accept: text/html,application/xhtml+xml,text/plain;q=0.9,*/*;q=0.8\r
      Accept-Language: en-GB,en;q=0.9\r
      \r
      """
          .getBytes(US_ASCII);

  /** One for each connection. Echoes all differ, so a reply on the wrong connection is caught. */
  static List<Exchange> of(Shape shape, InetSocketAddress server) throws IOException {
    if (shape.protocol() == Shape.Protocol.HTTP) {
      byte[] response = firstHttpResponse(server, shape);
      var exchange =
          new Exchange(repeat(HTTP_REQUEST, shape.depth()), repeat(response, shape.depth()));
      return Collections.nCopies(shape.connections(), exchange);
    }
    var random = new Random(1);
    return Stream.generate(() -> echo(shape, random)).limit(shape.connections()).toList();
  }

  private static Exchange echo(Shape shape, Random random) {
    byte[] batch = new byte[shape.size() * shape.depth()];
    random.nextBytes(batch);
    if (shape.protocol() == Shape.Protocol.FRAMES) {
      for (int frame = 0; frame < batch.length; frame += shape.size()) {
        ByteBuffer.wrap(batch).putInt(frame, shape.size() - Integer.BYTES);
      }
    }
    MemorySegment bytes = repeat(batch, 1);
    return new Exchange(bytes, bytes);
  }

  /** Libraries may spell a head differently, so each server is held to its own first response. */
  private static byte[] firstHttpResponse(InetSocketAddress server, Shape shape)
      throws IOException {
    int bodySize = shape.size();
    try (Socket socket =
        shape.tls()
            ? TlsClient.connect(server)
            : new Socket(server.getAddress(), server.getPort())) {
      socket.setSoTimeout(Connections.PATIENCE_MILLIS);
      socket.getOutputStream().write(HTTP_REQUEST);
      var input = new DataInputStream(socket.getInputStream());
      String head = "";
      while (!head.endsWith("\r\n\r\n")) head += (char) input.readUnsignedByte();
      if (!head.startsWith("HTTP/1.1 200 ")
          || !head.toLowerCase(Locale.ROOT).contains("\ncontent-length: " + bodySize + "\r")) {
        throw new IOException("Wrong reply: expected 200 and " + bodySize + " bytes, got " + head);
      }
      return (head + "x".repeat(bodySize)).getBytes(ISO_8859_1);
    }
  }

  private static MemorySegment repeat(byte[] bytes, int times) {
    ByteBuffer all = ByteBuffer.allocateDirect(Math.multiplyExact(bytes.length, times));
    while (all.hasRemaining()) all.put(bytes);
    return MemorySegment.ofBuffer(all.flip());
  }
}
