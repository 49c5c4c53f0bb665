package io.eddy.bootstrap;

import io.eddy.bridge.build.AddsTo;

/** Gives the factory under its older name. */
@AddsTo(AbstractBootstrapConfig.class)
final class AbstractBootstrapConfigAdditions implements OlderFactoryGetter {
  private AbstractBootstrapConfigAdditions() {}
}
