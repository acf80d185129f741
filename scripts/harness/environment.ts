import type { Home } from '../../src-main/testing/home.ts';
import { environmentFor } from '../setup/throw-away-home.js';
import type { ClaudeDesktop } from './claude-desktop.ts';
import type { Env } from './processes.ts';
import type { Screen } from './screen.ts';

/** The environment in which Stillkept sees these, and nothing of the user's own. */
export function environmentOf(home: Home, claudeDesktop: ClaudeDesktop, screen: Screen | null): Env {
  return { ...environmentFor(home.path), ...home.env, ...screen?.env, STILLKEPT_DESKTOP_EXE: claudeDesktop.executable };
}
