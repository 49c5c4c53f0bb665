/**
 * Turns host names into addresses without blocking a loop.
 *
 * <p>A {@code Bootstrap} uses {@link DefaultAddressResolverGroup}, which asks the JDK on other
 * threads, so most programs need nothing here. For lookups of your own, extend {@link
 * InetNameResolver}, hand it out from an {@link AddressResolverGroup}, and give that to {@code
 * Bootstrap.resolver}.
 */
package io.eddy.resolver;
