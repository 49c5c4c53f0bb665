/** Channels that pass objects within one JVM, with no socket. They run on any loop. */
package io.eddy.channel.local;
