/**
 * Reuses client connections. A {@link SimpleChannelPool} connects whenever it has no idle channel,
 * and a {@link FixedChannelPool} limits how many are in use. An {@link AbstractChannelPoolMap}
 * keeps a pool for each server. Any thread may call a pool.
 */
package io.eddy.channel.pool;
