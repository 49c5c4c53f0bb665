package io.eddy.channel;

import io.eddy.bridge.build.AddsTo;

/** Lets a factory be used under its older name. */
@AddsTo(ChannelFactory.class)
interface ChannelFactoryAdditions<T extends Channel> extends io.eddy.bootstrap.ChannelFactory<T> {}
