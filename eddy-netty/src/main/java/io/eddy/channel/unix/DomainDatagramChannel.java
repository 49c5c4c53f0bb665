package io.eddy.channel.unix;

import io.eddy.channel.Channel;

/** For code that asks whether a channel is one. None is: Eddy has no Unix datagram sockets. */
public interface DomainDatagramChannel extends Channel {}
