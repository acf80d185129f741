/** The lines that arrived since some time and are still there. */
import type { LearnedLine } from '../../../src-shared/api/blame-methods.ts';
import type { Input } from '../../../src-shared/api/methods.ts';
import { frontmatterLength } from '../../../src-shared/text/blocks.ts';
import { textsOf } from '../../../src-shared/text/lines.ts';
import { publicFile } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import type { Work } from '../../system/slices.ts';
import { blamedLineOf, tracedLinesOf } from './blame.ts';
import { Origins } from './origins.ts';

export function* learnedSince(history: History, { since = 0, project }: Input<'learned'>): Work<LearnedLine[]> {
  const origins = new Origins(history, since);
  const byFile: LearnedLine[][] = [];
  // A line that was copied, as by a relink, is told once, in the file that changed last. So is a file with two paths.
  const told = new Set<string>();
  const realPaths = new Set<string>();
  for (const id of history.arrivals.filesChangedSince(since, project)) {
    const record = history.files.get(id);
    if (realPaths.has(record.realPath) || !history.blobs.find(record.sha256 ?? '')) continue;
    realPaths.add(record.realPath);
    const file = publicFile(record);
    const lines = yield* tracedLinesOf(history, origins, record);
    const learned: LearnedLine[] = [];
    for (const line of lines.slice(frontmatterLength(textsOf(lines)))) {
      if (!line.key || !origins.isNews(line.entry)) continue;
      const origin = `${line.entry.version} ${line.entry.place}`;
      if (!told.has(origin)) learned.push({ ...blamedLineOf(origins, line), path: file.path, file });
      told.add(origin);
    }
    if (learned.length > 0) byFile.push(learned);
    yield;
  }
  return byFile
    .map((lines) => ({ lines, latest: lines.reduce((latest, { at }) => (at > latest ? at : latest), '') }))
    .toSorted((a, b) => b.latest.localeCompare(a.latest))
    .flatMap(({ lines }) => lines);
}
