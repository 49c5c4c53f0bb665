package io.eddy.handler.ipfilter;

import static java.util.Objects.requireNonNull;

import io.eddy.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Comparator;

/** A rule for one subnet, which matches no address of the other IP version. Immutable. */
public final class IpSubnetFilterRule implements IpFilterRule, Comparable<IpSubnetFilterRule> {
  private static final Comparator<Subnet> ORDER =
      Comparator.comparingInt(Subnet::addressBits)
          .thenComparing(Subnet::first)
          .thenComparingInt(Subnet::prefix);

  final Subnet subnet;
  private final InetAddress address;
  private final IpFilterRuleType ruleType;

  /** As in {@code 10.0.0.0/8}. */
  public IpSubnetFilterRule(String cidr, IpFilterRuleType ruleType) {
    int slash = cidr.indexOf('/');
    if (slash < 1)
      throw new IllegalArgumentException("A subnet is written as 10.0.0.0/8, not as " + cidr);
    this(cidr.substring(0, slash), Integer.parseInt(cidr.substring(slash + 1)), ruleType);
  }

  /** A name is looked up on the calling thread. */
  public IpSubnetFilterRule(String address, int cidrPrefix, IpFilterRuleType ruleType) {
    this(lookUp(address), cidrPrefix, ruleType);
  }

  public IpSubnetFilterRule(InetAddress address, int cidrPrefix, IpFilterRuleType ruleType) {
    this.subnet = Subnet.around(address, cidrPrefix);
    this.address = address;
    this.ruleType = requireNonNull(ruleType, "ruleType");
  }

  private static InetAddress lookUp(String address) {
    try {
      return InetAddress.getByName(requireNonNull(address, "address"));
    } catch (UnknownHostException unknown) {
      throw new IllegalArgumentException("Not an address: " + address, unknown);
    }
  }

  @Override
  public boolean matches(InetSocketAddress remoteAddress) {
    return subnet.equals(Subnet.around(remoteAddress, subnet.prefix()));
  }

  @Override
  public IpFilterRuleType ruleType() {
    return ruleType;
  }

  /** By first address, with IPv4 before IPv6. */
  @Override
  public int compareTo(IpSubnetFilterRule other) {
    return ORDER.compare(subnet, other.subnet);
  }

  @Override
  public String toString() {
    return ruleType + " " + NetUtil.toAddressString(address) + '/' + subnet.prefix();
  }
}
