/** The engine for a single command: beside a running watcher it reads the history, and alone it scans first. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Api, EngineMethodName, Handlers } from '../../src-shared/api/methods.ts';
import type { Outcome } from '../../src-shared/api/views.ts';
import { Damage } from '../history/faults.ts';
import { setAsideIfDamaged } from '../history/set-aside.ts';
import { finishInterrupted } from '../repair/writing/apply.ts';
import { dataFolder } from '../system/data-folder.ts';
import type { Machine } from '../system/machine.ts';
import { Watcher } from '../watch/watcher.ts';
import { storageFaultOf } from './answers/status.ts';
import { apiOf } from './api.ts';
import { wakeWatcher } from './data-folder-events.ts';
import { Engine, locksOf } from './engine.ts';
import { handlersOf } from './handlers.ts';
import { Importer } from './import/importer.ts';
import { writingMode } from './mode.ts';
import type { Mode } from './mode.ts';
import { thin } from './storage.ts';
import type { StartWatch } from './storing/intake.ts';
import { Intake } from './storing/intake.ts';

const WATCHER_WAIT_MS = 3000;

export interface Session extends Mode {
  readonly api: Handlers<EngineMethodName>;
}

type Job<Result> = (engine: Engine, session: Session) => Result | Promise<Result>;

export function runCommand<Result>(
  machine: Machine,
  warn: (message: string) => void,
  job: (api: Api) => Result | Promise<Result>,
): Promise<Result> {
  const onWait = (): void => warn('Waiting for another Stillkept to finish…');
  const run: Job<Result> = (engine, session) => {
    for (const { path, message } of engine.setAside) warn(`${path}: ${message}`);
    const fault = storageFaultOf(engine);
    if (fault) warn(`${fault} This answer may be out of date.`);
    return job(apiOf(session.api, { exactText: true }));
  };
  return withEngine(machine, run, onWait);
}

export async function withEngine<Result>(machine: Machine, job: Job<Result>, onWait?: () => void): Promise<Result> {
  try {
    return await attempt(machine, job, onWait);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    // With no watcher in the way, this sets the history aside.
    return attempt(machine, job, onWait);
  }
}

async function attempt<Result>(machine: Machine, job: Job<Result>, onWait?: () => void): Promise<Result> {
  const locks = locksOf(machine, onWait);
  const run = async (engine: Engine, prepare: () => Mode | Promise<Mode>): Promise<Result> => {
    try {
      const mode = await prepare();
      return await job(engine, { ...mode, api: handlersOf(engine, mode) });
    } finally {
      engine.history.close();
    }
  };
  const turn = await locks.work.during(async () => {
    const isAlone = locks.watch.tryTake();
    locks.watch.release();
    const setAside = isAlone ? setAsideIfDamaged(dataFolder(machine), machine.now(), { closely: false }) : [];
    const engine = new Engine(machine);
    try {
      engine.tryStoring(() => engine.reportProblems(setAside));
      engine.tryStoring(() => finishInterrupted(engine));
    } catch (error) {
      engine.history.close();
      throw error;
    }
    engine.setAside = setAside;
    return isAlone ? { result: await run(engine, () => alone(engine)) } : { beside: engine };
  });
  if (!turn.beside) return turn.result;

  const engine = turn.beside;
  const wake = (): void => wakeWatcher(dataFolder(machine));
  const mode = writingMode(engine, {
    watching: true,
    // The watcher is woken first, and waits for the lock, so that it also learns of a command that dies half way.
    exclusively: (work) =>
      locks.work.during(() => {
        wake();
        return work();
      }),
    storeResult: (outcome) => storedByWatcher(engine, outcome),
  });
  return run(engine, () => mode).finally(wake);
}

/** On a full disk the command still answers, from what was stored before. */
async function alone(engine: Engine): Promise<Mode> {
  const { machine, locations, scheduler } = engine;
  // Reports come from the watcher's timers, where an error would end the process.
  let failure: { error: unknown } | undefined;
  const start: StartWatch = ({ known, report }) =>
    new Watcher({
      known,
      machine,
      report: (each) => {
        try {
          if (!failure) report(each);
        } catch (error) {
          failure = { error };
        }
      },
    });
  const intake = new Intake(engine, start, () => undefined);
  const importer = new Importer(engine, { watching: false });
  const catchUp = async (): Promise<void> => {
    await intake.scan();
    while (locations.learnSlowly()) await intake.follow();
    await importer.followArrivals();
    await intake.follow();
    if (failure) throw failure.error;
    intake.takeLastRecords();
    scheduler.judgeAll();
    thin(engine);
    engine.setCondition('desktop', await engine.desktopMonitor.checkIfQuick());
  };
  const catchUpIfRoom = (): Promise<unknown> => catchUp().catch((error: unknown) => engine.noteStorageFault(error));
  await catchUpIfRoom();
  await engine.backups.carryOutForgetting();
  engine.tryStoring(() => engine.backups.noticeIfOverdue());
  return writingMode(engine, {
    watching: false,
    // The whole command already runs under the lock.
    exclusively: (work) => Promise.resolve().then(work),
    storeResult: catchUpIfRoom,
  });
}

/** Waits a moment for the watcher to store the result, so that the next command's answer includes it. */
async function storedByWatcher({ history }: Engine, { operation, paths }: Outcome): Promise<void> {
  if (operation === null) return;
  const deadline = performance.now() + WATCHER_WAIT_MS;
  while (history.versions.writtenBy(operation).length < paths.length && performance.now() < deadline) await sleep(20);
}
