/** Looks at a file that is to be written, and refuses one that cannot be written safely. */

import path from 'node:path';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import type { Store } from '../../src-shared/domain/stores.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';
import type { KnownLocations } from '../claude/known-locations.ts';
import { usersFolderOf } from '../claude/layout.ts';
import { isInCache } from '../claude/skill-files.ts';
import { whyLeftOut } from '../claude/trust.ts';
import type { HistoryView } from '../history/view.ts';
import {
  ancestorsOf,
  driveIsAbsent,
  isFolder,
  isWithin,
  readRegular,
  realPathOf,
  sha256,
  statOrNull,
} from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';

export interface Target {
  readonly path: string;
  readonly realPath: string;
  readonly name: string;
  readonly store: Store;
  /** Null if there is no file. */
  readonly bytes: Uint8Array | null;
  readonly sha256: string | null;
  readonly mode: number | null;
  /** Why it must not be written. That stops only a plan which would change it. */
  readonly obstacle: Refusal | null;
}

export interface TargetContext {
  readonly history: HistoryView;
  readonly locations: Pick<KnownLocations, 'layout'>;
}

const MARKDOWN = /\.(?:md|mdc|mdx|markdown)$/i;

/** Whether a link leads from a project to somewhere outside it. */
export function leavesProject({ locations }: TargetContext, target: Pick<Target, 'path' | 'realPath'>): boolean {
  const place = locations.layout.placeOf(target.path);
  const project = place && usersFolderOf(place);
  return project ? !isWithin(realPathOf(project), target.realPath) : false;
}

export function isWritable(context: TargetContext, file: string): boolean {
  try {
    return inspectTarget(context, file).obstacle === null;
  } catch {
    return false;
  }
}

export function inspectTarget(context: TargetContext, file: string): Target {
  const { history, locations } = context;
  const refuse = (cause: string, next: string): Refusal =>
    new Refusal(`Cannot write ${file}, because ${cause}. ${next}`);
  const known = history.files.at(file);
  const place = locations.layout.placeOf(file);
  const store = place?.store ?? known?.store;
  if (!store) throw refuse('it is not one of Claude’s memory files', 'Stillkept writes to no others.');
  if (!STORES[store].mayRepair) throw refuse('another program would write over it', 'Copy its text elsewhere.');
  // An imported file has its name before it has ever lain here.
  const id = history.files.idAt(file);
  const target = {
    path: file,
    realPath: realPathOf(file),
    name: id === undefined ? path.basename(file) : fileTitle(history.files.get(id)),
    store,
  };
  if (isTaskSkill({ store, path: file }))
    throw refuse(
      'it belongs to a Cowork task, and goes with it',
      'Use “Copy to Claude Code” on the skill’s page in the Memory view.',
    );
  if ([file, target.realPath].some((each) => isInCache(each, locations.layout.anchors)))
    throw refuse('it is in a cache, which Claude downloads again', 'Copy its text elsewhere.');

  // A project may be anybody's, and its links may have been there from the start.
  const isMisleading = MARKDOWN.test(file) && !MARKDOWN.test(target.realPath) && leavesProject(context, target);
  const misleading = isMisleading
    ? refuse(
        `it leads out of its project to ${target.realPath}, which is not Markdown`,
        'Remove the link and try again.',
      )
    : null;

  const reading = readRegular(file);
  if (reading.state === 'unreadable') {
    throw (
      misleading ??
      refuse(`${reading.cause}, so what it holds now cannot be kept first`, 'Move it aside and try again.')
    );
  }
  if (reading.state === 'read') {
    const mode = reading.stats.mode & 0o7777;
    const readOnly = (mode & 0o222) === 0 ? refuse('it is marked read-only', 'Make it writable and try again.') : null;
    // Writing would first store what is there, and that must stay out of the history.
    const isLeftOut = whyLeftOut(locations.layout, { file, real: target.realPath, isFolder: false }) !== null;
    const leftOut = isLeftOut
      ? refuse(`it leads to ${target.realPath}, which Stillkept does not keep`, 'Remove the link and try again.')
      : null;
    const obstacle = misleading ?? leftOut ?? readOnly;
    return { ...target, bytes: reading.bytes, sha256: sha256(reading.bytes), mode, obstacle };
  }

  const dangling = [file, ...ancestorsOf(file)].find(
    (each) => statOrNull(each, { follow: false }) && !statOrNull(each),
  );
  if (dangling)
    throw refuse(
      `the link ${dangling} leads nowhere (to ${realPathOf(dangling)})`,
      'Mend or remove the link and try again.',
    );
  if (known?.signature && driveIsAbsent(file, known.signature)) {
    throw refuse('its drive is not connected', 'Connect the drive and try again.');
  }
  // Folders under Claude's own roots are made again; a project is the user's to bring back.
  const home = place ? usersFolderOf(place) : path.dirname(file);
  if (home && !isFolder(home)) throw refuse(`the folder ${home} is gone`, 'Put the folder back and try again.');
  return { ...target, bytes: null, sha256: null, mode: known?.mode ?? null, obstacle: misleading };
}
