package io.eddy.sim;

import io.eddy.sim.agent.ProcessLoader;
import io.eddy.util.internal.Throwables;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** Starts a program as the {@code java} command would: with classes of its own, on a new thread. */
record MainMethod(Class<?> mainClass, List<String> args) implements Host.Program {
  MainMethod {
    mainOf(mainClass);
  }

  private static Method mainOf(Class<?> type) {
    try {
      try {
        return type.getDeclaredMethod("main", String[].class);
      } catch (NoSuchMethodException _) {
        return type.getDeclaredMethod("main");
      }
    } catch (NoSuchMethodException missing) {
      throw new IllegalArgumentException(type.getName() + " declares no main method", missing);
    }
  }

  @Override
  public void start(Host host) {
    Engine engine = host.life().engine;
    if (engine.scheduler == null)
      throw new IllegalStateException("Host.startMain() needs a simulation that has the agent");
    var loader = new ProcessLoader(Hooks.install(), mainClass);
    var thread = new Thread(() -> runAsProcess(host.life(), loader), "main");
    thread.setContextClassLoader(loader);
    thread.setDaemon(false);
    thread.start();
  }

  private void runAsProcess(Life life, ClassLoader loader) {
    try {
      run(loader);
    } catch (Exception | LinkageError thrown) {
      if (life.engine.isUnwinding()) return;
      if (!life.excuses(thrown)) life.engine.fail(death(life, thrown));
      SimThread own = SimThread.current();
      if (life.threads.stream().allMatch(thread -> thread == own || thread.visible.isDaemon()))
        life.exit();
      throw thrown;
    }
  }

  private SimulationFailure death(Life life, Throwable thrown) {
    return new SimulationFailure(
        "At %s, %s.main on %s threw %s. If that is meant to happen, call sim.allow(%s.class)."
            .formatted(
                Trace.clock(life.engine.now()),
                mainClass.getSimpleName(),
                life.host,
                thrown,
                thrown.getClass().getSimpleName()),
        thrown);
  }

  private void run(ClassLoader loader) {
    try {
      Class<?> fresh = Class.forName(mainClass.getName(), true, loader);
      Method main = mainOf(fresh);
      main.setAccessible(true);
      Object[] arguments =
          main.getParameterCount() == 0
              ? new Object[0]
              : new Object[] {args.toArray(String[]::new)};
      main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instanceOf(fresh), arguments);
    } catch (InvocationTargetException thrown) {
      throw Throwables.sneak(thrown.getTargetException());
    } catch (ReflectiveOperationException unusable) {
      throw new IllegalStateException("Could not start " + mainClass.getName(), unusable);
    }
  }

  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }
}
