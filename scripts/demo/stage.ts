import path from 'node:path';
import { Home } from '../../src-main/testing/home.ts';
import { ClaudeDesktop } from '../harness/claude-desktop.ts';
import { Cli } from '../harness/cli.ts';
import { environmentOf } from '../harness/environment.ts';
import { skipFirstRun } from '../harness/first-run.ts';
import type { Env } from '../harness/processes.ts';
import type { Screen } from '../harness/screen.ts';
import { loseYesterday } from './day-after.ts';
import { seed } from './seed.ts';
import type { Story } from './seed.ts';

export interface Stage {
  readonly home: Home;
  readonly claudeDesktop: ClaudeDesktop;
  readonly env: Env;
  readonly cli: Cli;
}

export interface DayAfter extends Stage {
  /** The file that lost lines yesterday. */
  readonly file: string;
}

export interface WeeksLater extends Stage {
  readonly story: Story;
}

/** An empty home with the desktop app open. All of it goes when `cleanUp` is disposed. */
async function setStage(cleanUp: AsyncDisposableStack, screen: Screen | null): Promise<Stage> {
  const home = cleanUp.adopt(new Home(), (made) => made.remove());
  const claudeDesktop = cleanUp.adopt(new ClaudeDesktop(path.join(home.root, 'apps')), (made) => made.close());
  const env = environmentOf(home, claudeDesktop, screen);
  await claudeDesktop.open();
  return { home, claudeDesktop, env, cli: new Cli(env) };
}

export async function setDayAfter(cleanUp: AsyncDisposableStack, screen: Screen | null): Promise<DayAfter> {
  const stage = await setStage(cleanUp, screen);
  return { ...stage, file: loseYesterday(stage.home) };
}

export async function setWeeksLater(cleanUp: AsyncDisposableStack, screen: Screen | null): Promise<WeeksLater> {
  const stage = await setStage(cleanUp, screen);
  const story = await seed(stage.home);
  skipFirstRun(stage.home);
  return { ...stage, story };
}
