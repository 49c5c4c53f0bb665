/**
 * Accepts or rejects a connection by its peer's address. Add a filter first in each accepted
 * channel's pipeline: {@link IpSubnetFilter} for lists of subnets, {@link RuleBasedIpFilter} for
 * ordered rules, or a subclass of {@link AbstractRemoteAddressFilter}.
 */
package io.eddy.handler.ipfilter;
