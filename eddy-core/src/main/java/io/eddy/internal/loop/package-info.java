/** The event loop, and the budget that its channels share. Not API. */
package io.eddy.internal.loop;
