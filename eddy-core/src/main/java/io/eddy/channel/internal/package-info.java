/** Not API: supertypes of public channel classes and handlers. */
package io.eddy.channel.internal;
