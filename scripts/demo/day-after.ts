/** A home that Stillkept has never seen, in which memory was lost yesterday. Only Claude Code's transcripts still hold it. */
import fs from 'node:fs';
import path from 'node:path';
import type { Home } from '../../src-main/testing/home.ts';
import { YESTERDAY } from './memories.ts';
import type { NearbyChanges } from './memories.ts';
import { furnishWithNotes, timeOf, withLines } from './seed.ts';

/** A session of its own writes the file whole, and leaves the record of that in its transcript. */
function writeInSession(home: Home, file: string, content: string, moment: NearbyChanges): void {
  const at = new Date(timeOf(moment));
  home.session(path.dirname(file)).write(file, content, at);
  fs.utimesSync(file, at, at);
}

/** Returns the file that lost its lines. */
export function loseYesterday(home: Home): string {
  furnishWithNotes(home);
  const { project, began, learned, overwritten } = YESTERDAY;
  const file = path.join(home.path, 'code', project, 'CLAUDE.md');
  const before = home.read(file);
  writeInSession(home, file, before, began);
  for (const change of [learned, overwritten]) writeInSession(home, file, withLines(before, change.lines), change);
  return file;
}
