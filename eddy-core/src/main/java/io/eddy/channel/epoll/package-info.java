/** Loops on Linux's epoll. They need native access. */
package io.eddy.channel.epoll;
