package io.eddy.resolver;

/** Which IP versions a resolver returns, and which first. */
public enum ResolvedAddressTypes {
  IPV4_ONLY,
  IPV6_ONLY,
  IPV4_PREFERRED,
  IPV6_PREFERRED
}
