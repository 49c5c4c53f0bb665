package io.eddy.handler.ipfilter;

/** What a rule does with an address that it matches. */
public enum IpFilterRuleType {
  ACCEPT,
  REJECT
}
