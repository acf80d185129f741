import path from 'node:path';
import { Home } from '../../src-main/testing/home.ts';
import { ClaudeDesktop } from '../harness/claude-desktop.ts';
import { Cli } from '../harness/cli.ts';
import { environmentOf } from '../harness/environment.ts';
import { skipFirstRun } from '../harness/first-run.ts';
import type { Env } from '../harness/processes.ts';
import type { Screen } from '../harness/screen.ts';
import { seed } from './seed.ts';
import type { Story } from './seed.ts';

export interface Stage {
  readonly home: Home;
  readonly story: Story;
  readonly claudeDesktop: ClaudeDesktop;
  readonly env: Env;
  readonly cli: Cli;
}

/** A seeded home with the desktop app open. All of it goes when `cleanUp` is disposed. */
export async function setStage(cleanUp: AsyncDisposableStack, screen: Screen | null): Promise<Stage> {
  const home = cleanUp.adopt(new Home(), (made) => made.remove());
  const claudeDesktop = cleanUp.adopt(new ClaudeDesktop(path.join(home.root, 'apps')), (made) => made.close());
  const env = environmentOf(home, claudeDesktop, screen);
  const story = await seed(home);
  skipFirstRun(home);
  await claudeDesktop.open();
  return { home, story, claudeDesktop, env, cli: new Cli(env) };
}
