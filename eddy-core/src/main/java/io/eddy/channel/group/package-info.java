/**
 * Operations on many channels at once. Add channels to a {@link DefaultChannelGroup} to broadcast a
 * message to them, or to close them all. A channel leaves the group by itself when it closes.
 */
package io.eddy.channel.group;
