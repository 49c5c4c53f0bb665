/** What the handlers' packages share. It is not exported. */
package io.eddy.handler.internal;
