/** TCP and UDP channels and their options. */
package io.eddy.channel.socket;
