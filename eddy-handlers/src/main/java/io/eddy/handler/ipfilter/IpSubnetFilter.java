package io.eddy.handler.ipfilter;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Follows the rule of the smallest subnet that has the peer, in a time that does not grow with the
 * number of rules. By default it accepts a peer that none matches. Immutable.
 */
@ChannelHandler.Sharable
public class IpSubnetFilter extends AbstractRemoteAddressFilter<InetSocketAddress> {
  private final boolean acceptIfNotFound;
  private final Map<Subnet, IpFilterRuleType> verdicts = new HashMap<>();

  /** Longest first. */
  private final List<Integer> prefixes;

  public IpSubnetFilter(IpSubnetFilterRule... rules) {
    this(true, rules);
  }

  public IpSubnetFilter(boolean acceptIfNotFound, IpSubnetFilterRule... rules) {
    this(acceptIfNotFound, List.of(rules));
  }

  public IpSubnetFilter(List<IpSubnetFilterRule> rules) {
    this(true, rules);
  }

  /** Of two rules for the same subnet, the first holds. */
  public IpSubnetFilter(boolean acceptIfNotFound, List<IpSubnetFilterRule> rules) {
    this.acceptIfNotFound = acceptIfNotFound;
    for (IpSubnetFilterRule rule : rules) verdicts.putIfAbsent(rule.subnet, rule.ruleType());
    prefixes =
        verdicts.keySet().stream()
            .map(Subnet::prefix)
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList();
  }

  @Override
  protected boolean accept(ChannelHandlerContext ctx, InetSocketAddress remoteAddress) {
    for (int prefix : prefixes) {
      IpFilterRuleType verdict = verdicts.get(Subnet.around(remoteAddress, prefix));
      if (verdict != null) return verdict == IpFilterRuleType.ACCEPT;
    }
    return acceptIfNotFound;
  }
}
