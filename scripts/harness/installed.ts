/** The main job, for a Stillkept that is installed somewhere and has no spy inside. */
import { execFile, spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { promisify } from 'node:util';
import type { Page } from 'playwright';
import type { Home } from '../../src-main/testing/home.ts';
import { skipFirstRun } from './first-run.ts';
import { end } from './processes.ts';
import type { Env } from './processes.ts';
import type { Screen } from './screen.ts';
import { expect } from './test.ts';

const OLD = '# Team\n\n- The year ends in March.\n';
const LESSON = '- Quotes show net and gross prices.';
const TAUGHT = `${OLD}${LESSON}\n`;

export const execute = promisify(execFile);

/** Cowork is taught something, and an older task writes its copy back. Make one before Stillkept starts. */
export class Rollback {
  readonly #home: Home;
  readonly #oldTask;

  constructor(home: Home) {
    this.#home = home;
    home.write(home.shared, OLD);
    this.#oldTask = home.task('Morning report', OLD);
    skipFirstRun(home);
  }

  /** Resolves the incident, as the command line tells it. */
  async happen({ json }: Pick<InstalledCommand, 'json'>) {
    const home = this.#home;
    await expect.poll(() => json('status'), { timeout: 60_000 }).toMatchObject({ watching: true });
    await expect.poll(() => json('log', home.shared).catch(() => [])).toHaveLength(1);
    home.write(home.shared, TAUGHT);
    await expect.poll(() => json('log', home.shared)).toHaveLength(2);
    this.#oldTask.writeBack();
    await expect.poll(() => json('incidents')).toHaveLength(1);
    expect(home.read(home.shared)).toBe(OLD);
    return (await json('incidents'))[0];
  }

  async restoreIn(window: Page, screen: Screen) {
    await expect.poll(() => screen.notificationsShown()).toBe(1);
    await screen.clickNotification();
    const details = window.getByRole('region', { name: 'Details of the selection' });
    await expect(details).toContainText(LESSON);
    await details.getByRole('button', { name: 'Bring it back' }).click();
    await expect.poll(() => this.#home.read(this.#home.shared)).toBe(TAUGHT);
  }
}

export class InstalledCommand {
  readonly #file: string;
  readonly #home: Home;
  readonly #options;

  constructor(file: string, home: Home, env: Env, user: { uid?: number; gid?: number } = {}) {
    this.#file = file;
    this.#home = home;
    this.#options = { env, cwd: home.path, ...user };
  }

  start(...args: string[]): ChildProcess {
    return spawn(this.#file, args, { ...this.#options, stdio: 'ignore' });
  }

  run(...args: string[]) {
    return execute(this.#file, args, this.#options);
  }

  readonly json = async (...args: string[]) => JSON.parse((await this.run(...args, '--json')).stdout);

  /** With no arguments it must be the app, which notifies. */
  async expectTheAppToRestore(screen: Screen) {
    await screen.clearNotifications();
    await this.#catchAndRestore([], () => expect.poll(() => screen.notificationsShown()).toBe(1));
  }

  async expectWatchToRestore() {
    await this.#catchAndRestore(['watch']);
  }

  async #catchAndRestore(args: string[], beforeRestoring?: () => Promise<void>) {
    const rollback = new Rollback(this.#home);
    const watcher = this.start(...args);
    try {
      const incident = await rollback.happen(this);
      await beforeRestoring?.();
      await this.json('restore', String(incident.files[0].before));
      expect(this.#home.read(this.#home.shared)).toBe(TAUGHT);
    } finally {
      await end(watcher);
    }
    expect(watcher.exitCode).toBe(0);
  }
}
