/**
 * The socket channels, written once for every driver: how they bind and connect, and the conduits
 * that join them to flow control. Not API.
 *
 * <p>The channel's loop owns every field that is not volatile.
 */
package io.eddy.internal.socket;
