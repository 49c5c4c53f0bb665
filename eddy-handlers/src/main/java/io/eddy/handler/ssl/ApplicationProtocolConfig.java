package io.eddy.handler.ssl;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.StreamSupport;

/**
 * The application protocols to negotiate, the most preferred first. Immutable. Most programs pass
 * {@code ALPN}, {@code NO_ADVERTISE} and {@code ACCEPT}, and then names such as {@code "h2"}.
 */
public final class ApplicationProtocolConfig {
  /** How to negotiate. NPN is obsolete: it is refused alone, and left out beside ALPN. */
  public enum Protocol {
    NONE,
    NPN,
    ALPN,
    NPN_AND_ALPN
  }

  /** What a server does if it has none of the client's protocols. */
  public enum SelectorFailureBehavior {
    FATAL_ALERT,
    /** Goes on without a protocol. */
    NO_ADVERTISE,
    /** ALPN forbids it. The JDK's servers refuse it, and OpenSSL's go on without a protocol. */
    CHOOSE_MY_LAST_PROTOCOL
  }

  /** For a server that picks a protocol that was not offered. Both providers fail that. */
  public enum SelectedListenerFailureBehavior {
    ACCEPT,
    FATAL_ALERT,
    CHOOSE_MY_LAST_PROTOCOL
  }

  public static final ApplicationProtocolConfig DISABLED =
      new ApplicationProtocolConfig(
          Protocol.NONE,
          SelectorFailureBehavior.NO_ADVERTISE,
          SelectedListenerFailureBehavior.ACCEPT);

  private final Protocol protocol;
  private final SelectorFailureBehavior selectorBehavior;
  private final SelectedListenerFailureBehavior selectedBehavior;
  private final List<String> supportedProtocols;

  public ApplicationProtocolConfig(
      Protocol protocol,
      SelectorFailureBehavior selectorBehavior,
      SelectedListenerFailureBehavior selectedBehavior,
      Iterable<String> supportedProtocols) {
    this.protocol = requireNonNull(protocol, "protocol");
    this.selectorBehavior = requireNonNull(selectorBehavior, "selectorBehavior");
    this.selectedBehavior = requireNonNull(selectedBehavior, "selectedBehavior");
    this.supportedProtocols =
        StreamSupport.stream(supportedProtocols.spliterator(), false).toList();
    if (this.supportedProtocols.isEmpty() != (protocol == Protocol.NONE)) {
      throw new IllegalArgumentException(
          "Protocol." + protocol + " does not go with the protocols " + this.supportedProtocols);
    }
  }

  public ApplicationProtocolConfig(
      Protocol protocol,
      SelectorFailureBehavior selectorBehavior,
      SelectedListenerFailureBehavior selectedBehavior,
      String... supportedProtocols) {
    this(protocol, selectorBehavior, selectedBehavior, List.of(supportedProtocols));
  }

  public List<String> supportedProtocols() {
    return supportedProtocols;
  }

  public Protocol protocol() {
    return protocol;
  }

  public SelectorFailureBehavior selectorFailureBehavior() {
    return selectorBehavior;
  }

  public SelectedListenerFailureBehavior selectedListenerFailureBehavior() {
    return selectedBehavior;
  }
}
