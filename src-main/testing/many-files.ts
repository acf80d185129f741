/** An operation that replaces, creates in new folders, and deletes, and the means to tell what became of it. */
import fs from 'node:fs';
import path from 'node:path';
import { Engine } from '../engine/engine.ts';
import { withEngine } from '../engine/one-shot.ts';
import type { RepairContext } from '../repair/context.ts';
import type { Plan } from '../repair/plan.ts';
import { inspectTarget } from '../repair/target.ts';
import { text } from './home.ts';
import type { Home } from './home.ts';
import { facts } from './prose.ts';

/** Each file's text by its path from the memory folder; a folder is listed with an empty one. */
export type Tree = Record<string, string>;

const NEW_NOTE = path.join('new', 'deeper', 'note.md');

/** From anyone else, each of these changes would be a loss. */
export const BEFORE: Tree = { 'a.md': text(facts('a', 8)), 'MEMORY.md': text(facts('index', 8)) };
export const AFTER: Tree = {
  'a.md': text(facts('other', 8)),
  new: '',
  [path.dirname(NEW_NOTE)]: '',
  [NEW_NOTE]: text(facts('note', 8)),
};

export function manyFilePlan(context: RepairContext, memory: string): Plan {
  const writes = ['MEMORY.md', 'a.md', NEW_NOTE].map((name) => ({
    target: inspectTarget(context, path.join(memory, name)),
    bytes: AFTER[name] ? Buffer.from(AFTER[name]) : null,
  }));
  return { kind: 'restore', writes };
}

export function treeOf(folder: string): Tree {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const contentOf = (file: string): string => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : '');
  return Object.fromEntries(names.map((name) => [name, contentOf(path.join(folder, name))]));
}

/** Writes and stores `BEFORE`, and gives its memory folder. */
export async function prepare(home: Home, mount?: (memory: string) => void): Promise<string> {
  const { memory } = home.project('shop');
  fs.mkdirSync(memory);
  mount?.(memory);
  for (const [name, content] of Object.entries(BEFORE)) home.write(path.join(memory, name), content);
  await withEngine(home.machine(), () => undefined);
  return memory;
}

/** An engine that neither scans nor finishes anything. */
export function withBareEngine<Result>(home: Home, job: (engine: Engine) => Result): Result {
  const engine = new Engine(home.machine());
  try {
    return job(engine);
  } finally {
    engine.history.close();
  }
}
