/** The engine for a single command: beside a running watcher it reads the history, and alone it scans first. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { EngineMethodName, Handlers } from '../../src-shared/api.ts';
import type { Outcome } from '../../src-shared/views.ts';
import type { Machine } from '../machine.ts';
import { apply, finishInterrupted } from '../repair/apply.ts';
import { Watcher } from '../watch/watcher.ts';
import { Engine, locksOf } from './engine.ts';
import { handlersOf } from './handlers.ts';
import type { Mode } from './handlers.ts';
import { Intake } from './intake.ts';

const WATCHER_WAIT_MS = 3000;

export interface Session extends Mode {
  readonly api: Handlers<EngineMethodName>;
}

export async function withEngine<Result>(
  machine: Machine,
  job: (engine: Engine, session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const locks = locksOf(machine);
  const run = async (engine: Engine, mode: Mode): Promise<Result> => {
    try {
      return await job(engine, { ...mode, api: handlersOf(engine, mode) });
    } finally {
      engine.history.close();
    }
  };
  const turn = await locks.work.during(async () => {
    const engine = new Engine(machine);
    engine.reportMishaps(finishInterrupted(engine));
    if (!locks.watch.tryTake()) return { beside: engine };
    locks.watch.release();
    return { result: await run(engine, await alone(engine)) };
  });
  if (!turn.beside) return turn.result;

  const engine = turn.beside;
  return run(engine, {
    watching: true,
    operate: async (plan, token) => seenByWatcher(engine, await locks.work.during(() => apply(engine, plan(), token))),
  });
}

async function alone(engine: Engine): Promise<Mode> {
  const { machine, atlas, desk } = engine;
  const intake = new Intake(
    engine,
    (options) => new Watcher({ ...options, machine }),
    () => undefined,
  );
  await intake.scan();
  while (atlas.learnSlowly()) await intake.follow();
  desk.judgeAll();
  engine.setCondition('desktop', await engine.lookout.check());
  return {
    watching: false,
    operate: async (plan, token) => {
      const outcome = apply(engine, plan(), token);
      await intake.scan();
      desk.judgeAll();
      return outcome;
    },
  };
}

/** Waits a moment for the watcher to store the result, so that the next command's answer includes it. */
async function seenByWatcher({ history }: Engine, outcome: Outcome): Promise<Outcome> {
  const { operation, paths } = outcome;
  const deadline = performance.now() + WATCHER_WAIT_MS;
  while (
    operation !== null &&
    history.versions.writtenBy(operation).length < paths.length &&
    performance.now() < deadline
  ) {
    await sleep(20);
  }
  return outcome;
}
