/**
 * Counts bytes, and limits how many are read and written in a second. {@link
 * ChannelTrafficShapingHandler} limits one channel, {@link GlobalTrafficShapingHandler} the sum of
 * many, and {@link GlobalChannelTrafficShapingHandler} both. Each has its figures in a {@link
 * TrafficCounter}.
 */
package io.eddy.handler.traffic;
