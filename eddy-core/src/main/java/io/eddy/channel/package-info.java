/**
 * Channels, pipelines, handlers and event loops.
 *
 * <p>Any thread may call a channel, its pipeline or a handler's context. On the channel's loop the
 * call runs at once; from any other thread it is queued, in order. Handlers run on the loop, unless
 * they are given an executor. Whoever is handed a buffer owns it, and must release it or hand it
 * on.
 */
package io.eddy.channel;
