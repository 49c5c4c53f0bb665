package io.eddy.benchmarks.load;

/**
 * What a load sends.
 *
 * @param size the bytes of a request, with any length prefix; for HTTP, of a response's body
 * @param depth how many requests a connection sends at once
 */
public record Shape(Protocol protocol, int connections, int size, int depth, boolean tls) {
  private static final long MAX_BYTES_IN_FLIGHT = 256 << 20;

  public enum Protocol {
    ECHO,
    /** An echo on a new connection each time. */
    CHURN,
    /** An echo of frames that start with a 4-byte length. */
    FRAMES,
    HTTP,
    /** In the clear, with a stream for each request of a batch. */
    HTTP2;

    public boolean isHttp() {
      return this == HTTP || this == HTTP2;
    }
  }

  public Shape {
    int smallest = protocol == Protocol.FRAMES ? Integer.BYTES + 1 : 1;
    if (size < smallest)
      throw new IllegalArgumentException("The size must be at least " + smallest);
    if (connections < 1 || depth < 1) {
      throw new IllegalArgumentException("Connections and depth must be at least 1");
    }
    if ((double) connections * size * depth > MAX_BYTES_IN_FLIGHT) {
      throw new IllegalArgumentException("Connections x size x depth must be at most 256 MiB");
    }
  }

  public Shape(Protocol protocol, int connections, int size, int depth) {
    this(protocol, connections, size, depth, false);
  }

  public Shape overTls() {
    return new Shape(protocol, connections, size, depth, true);
  }
}
