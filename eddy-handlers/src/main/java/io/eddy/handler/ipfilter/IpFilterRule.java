package io.eddy.handler.ipfilter;

import java.net.InetSocketAddress;

/** A set of addresses, and what to do with them. Any thread may call it. */
public interface IpFilterRule {
  /** Whether {@link #ruleType} applies to this peer. */
  boolean matches(InetSocketAddress remoteAddress);

  IpFilterRuleType ruleType();
}
