import * as z from 'zod/mini';
import { takes } from './method.ts';
import type { DryRun } from './views.ts';

export interface Connected {
  /** The plugin's folder in the first of Claude Code's folders. */
  readonly path: string;
  readonly paths: readonly string[];
  readonly changed: boolean;
}

export interface Connection {
  /** Whether Claude Code has been used on this computer. */
  readonly isClaudeCodeInUse: boolean;
  /** Where the plugin is or would be: one place for each of Claude Code's folders. */
  readonly places: readonly { readonly path: string; readonly isConnected: boolean }[];
  /** When a session last used the plugin, since it was connected. */
  readonly lastUsedAt: string | null;
  /** Sessions have begun since it was connected or last used, and none of them used it. */
  readonly isPassedOver: boolean;
}

export const connectionMethods = {
  connection: takes({}).returns<Connection>(),
  /** Installs or removes the Claude Code plugin. */
  setConnected: takes({ on: z.boolean() }).returns<Connected>(),
  dryRunConnection: takes({ on: z.boolean() }, { mainOnly: true }).returns<DryRun>(),
};

export type ConnectionMethodName = keyof typeof connectionMethods;
