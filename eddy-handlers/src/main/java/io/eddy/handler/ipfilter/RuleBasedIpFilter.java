package io.eddy.handler.ipfilter;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Follows the first rule that matches. By default it accepts a peer that none matches. Immutable.
 */
@ChannelHandler.Sharable
public class RuleBasedIpFilter extends AbstractRemoteAddressFilter<InetSocketAddress> {
  private final boolean acceptIfNotFound;
  private final List<IpFilterRule> rules;

  public RuleBasedIpFilter(IpFilterRule... rules) {
    this(true, rules);
  }

  public RuleBasedIpFilter(boolean acceptIfNotFound, IpFilterRule... rules) {
    this.acceptIfNotFound = acceptIfNotFound;
    this.rules = Arrays.stream(rules).filter(Objects::nonNull).toList();
  }

  @Override
  protected boolean accept(ChannelHandlerContext ctx, InetSocketAddress remoteAddress)
      throws Exception {
    for (IpFilterRule rule : rules) {
      if (rule.matches(remoteAddress)) return rule.ruleType() == IpFilterRuleType.ACCEPT;
    }
    return acceptIfNotFound;
  }
}
