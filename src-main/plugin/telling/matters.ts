/** What a session should know about its own memory. It names files and counts, and never quotes them. */
import path from 'node:path';
import type { Loading } from '../../../src-shared/domain/loading.ts';
import { count, plainLine } from '../../../src-shared/wording/phrases.ts';
import { Glance } from '../../history/glance.ts';
import type { OpenLoss } from '../../history/glance.ts';
import { dataFolder, SETTINGS_FILE } from '../../system/data-folder.ts';
import { isGone, isWithin, readText, realPathOf } from '../../system/files.ts';
import { asList, asText, parseObject } from '../../system/json.ts';
import type { Machine } from '../../system/machine.ts';
import { memoryLeftBehind } from './left-behind.ts';
import { loadedReach } from './reach.ts';

const LONGEST_PATH = 160;

export interface Matter {
  /** The same for as long as it is the same matter. */
  readonly key: string;
  readonly kind: 'loss' | 'cut' | 'move';
  readonly sentence: string;
}

/** Without a history that can be read just now, it tells what the files themselves show. */
export function mattersFor(machine: Machine, loading: Loading): Matter[] {
  const settings = parseObject(readText(path.join(dataFolder(machine), SETTINGS_FILE)));
  const listed = (name: string): string[] => asList(settings?.[name]).flatMap((each) => asText(each) ?? []);
  const muted = new Set(listed('mutedFiles').map(realPathOf));

  function find(glance: Glance | null): Matter[] {
    const losses = (glance?.openLosses() ?? []).filter(({ realPath }) => !muted.has(realPath));
    const cuts = loading.files.flatMap(({ path: file, cut }): Matter[] => {
      const lines = cut?.past.filter((line) => line.trim() !== '').length ?? 0;
      if (lines === 0 || muted.has(realPathOf(file)) || glance?.isOverflowDismissed(realPathOf(file))) return [];
      const sentence = `${quoted(file)} is too long: ${count(lines, 'line')} past the cut did not load.`;
      return [{ key: `cut ${file}`, kind: 'cut', sentence }];
    });
    const moves = memoryLeftBehind(machine, loading, glance, listed('retiredProjects')).map(
      ({ folder, notes }): Matter => ({
        key: `move ${folder}`,
        kind: 'move',
        sentence: `this project seems to have moved, and its memory was left behind: ${count(notes, 'file')} in ${quoted(folder)}.`,
      }),
    );
    return [...inLoadedFiles(machine, loading, losses).map(lossMatter), ...cuts, ...moves];
  }
  return Glance.at(dataFolder(machine), find) ?? find(null);
}

function inLoadedFiles(machine: Machine, loading: Loading, losses: readonly OpenLoss[]): OpenLoss[] {
  if (losses.length === 0) return [];
  const reach = loadedReach(machine, loading);
  const files = new Set(reach.files.map(realPathOf));
  const folders = reach.folders.map(realPathOf);
  const loaded = new Set(loading.files.map((file) => realPathOf(file.path)));
  const keptOut = new Set(
    loading.skipped
      .filter((file) => file.reason !== 'empty' && !isGone(file.path))
      .map((file) => realPathOf(file.path)),
  );
  return losses.filter(({ realPath }) => {
    const isInReach = files.has(realPath) || folders.some((folder) => isWithin(folder, realPath));
    return loaded.has(realPath) || (isInReach && !keptOut.has(realPath));
  });
}

function lossMatter({ incident, path: file, realPath, lines }: OpenLoss): Matter {
  const what = isGone(file) ? `was deleted, with ${count(lines, 'line')}` : `lost ${count(lines, 'line')}`;
  return {
    key: `loss ${incident} ${realPath}`,
    kind: 'loss',
    sentence: `${quoted(file)} ${what} (incident ${incident}).`,
  };
}

/** Anybody may have named a file, so its path is one short line in quotes that cannot close a tag. */
function quoted(file: string): string {
  const line = plainLine(file).replace(/[<>\p{Cf}]/gu, '?');
  return JSON.stringify(line.length > LONGEST_PATH ? `…${line.slice(-LONGEST_PATH).toWellFormed()}` : line);
}
