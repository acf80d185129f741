/** What the measurements share: the homes, the desktop, and the shape of a result. */
import { Home } from '../../src-main/testing/home.ts';
import { ClaudeDesktop } from '../harness/claude-desktop.ts';
import { skipFirstRun } from '../harness/first-run.ts';
import type { Env } from '../harness/processes.ts';
import { Screen } from '../harness/screen.ts';
import { environmentFor } from '../setup/throw-away-home.js';
import { HeavyHome } from './heavy-home.ts';
import { Program } from './program.ts';

export interface Row {
  readonly what: string;
  readonly target: string;
  readonly figure: string;
  readonly baseline?: string;
  readonly met: boolean;
}

export class Bench {
  readonly #homes: Home[] = [];
  #heavy: HeavyHome | undefined;
  #screen: Screen | null = null;

  /** Built once a run, and already scanned: every start on it is a later launch. */
  async heavyHome(): Promise<HeavyHome> {
    return (this.#heavy ??= await this.scannedHome(1));
  }

  async scannedHome(scale: number): Promise<HeavyHome> {
    const home = new HeavyHome(scale);
    skipFirstRun(home);
    this.#homes.push(home);
    const watch = await Program.watch(this.envOf(home));
    home.firstStartMs = watch.readyMs;
    // A search answers once the index has caught up, so later launches have none of that work left.
    await watch.stop();
    await Program.command(this.envOf(home), 'search', 'anything').exited;
    return home;
  }

  emptyHome(): Home {
    const home = new Home();
    skipFirstRun(home);
    this.#homes.push(home);
    return home;
  }

  envOf(home: Home): Env {
    return { ...environmentFor(home.path), ...home.env, ...this.#screen?.env };
  }

  async screen(): Promise<Screen> {
    this.#screen ??= await Screen.start();
    if (!this.#screen) throw new Error('This needs Xvfb, dbus-daemon, dunst and trayer.');
    return this.#screen;
  }

  /** Otherwise the app would rightly say that Claude is closed. */
  async withClaudeOpen<Result>(home: Home, work: () => Promise<Result>): Promise<Result> {
    const claude = new ClaudeDesktop(home.root);
    await claude.open();
    return work().finally(() => claude.close());
  }

  async tidy(): Promise<void> {
    await Program.stopAll();
    await this.#screen?.stop();
    for (const home of this.#homes) home.remove();
  }
}
