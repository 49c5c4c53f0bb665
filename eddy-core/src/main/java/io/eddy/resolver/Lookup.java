package io.eddy.resolver;

import io.eddy.util.concurrent.Future;
import io.eddy.util.concurrent.Promise;

/** A subclass's way to complete a promise. */
@FunctionalInterface
interface Lookup<Q, A> {
  void start(Q question, Promise<A> answer) throws Exception;

  /** Whatever the lookup throws fails the promise. */
  static <Q, A> Future<A> run(Lookup<Q, A> lookup, Q question, Promise<A> answer) {
    try {
      lookup.start(question, answer);
    } catch (Throwable failure) {
      answer.tryFailure(failure);
    }
    return answer;
  }
}
