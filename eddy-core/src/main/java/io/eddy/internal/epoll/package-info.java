/** The driver on level-triggered epoll. Not API. */
package io.eddy.internal.epoll;
