/** Saves skills outside Claude's folders: as folders, or as the zip that Cowork takes. Neither replaces a file. */
import fs from 'node:fs';
import path from 'node:path';
import type { Zippable } from 'fflate';
// Its build for Node declares a `require`, which collides with the one that the bundler adds.
import { zipSync } from 'fflate/browser';
import type { SavedSkills } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { FORGOTTEN, FORGOTTEN_WARNING } from '../../src-shared/domain/storage.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import type { HistoryView } from '../history/view.ts';
import { bytesToCopy, filesNotKept, keptSkills } from '../repair/kept-skill.ts';
import type { KeptSkill } from '../repair/kept-skill.ts';
import { findSecrets } from '../secrets/secrets.ts';
import { causeOf, readRegular, statOrNull } from '../system/files.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';
import { whyNoDestination } from './destination.ts';
import type { Engine } from './engine.ts';

const LARGEST_SKILL = 64 * 2 ** 20;
const USUAL_MODE = 0o644;
/** A zip holds a mode in the upper half of a file's attributes, and says that Unix made it. */
const UNIX = 3;
const MODE_SHIFT = 2 ** 16;

interface Content {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly mode: number;
}

export function saveSkills(engine: Engine, files: readonly Id[], given: string, asZip: boolean): SavedSkills {
  const folder = resolvePath(given);
  const objection = whyNoDestination(engine, folder);
  if (objection) throw new Refusal(`Cannot save to ${folder}, because ${objection}. Choose a folder elsewhere.`);
  const paths: string[] = [];
  const warnings: string[] = [];
  for (const skill of keptSkills(engine.history, files)) {
    const saved = freePath(folder, skill.name, asZip ? '.zip' : '');
    try {
      const contents = contentsOf(engine.history, skill);
      if (asZip) fs.writeFileSync(saved, zipOf(skill, contents), { flag: 'wx' });
      else writeFolder(saved, contents);
      warnings.push(...contents.flatMap(warningsAbout));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(`${saved} could not be saved whole, because ${causeOf(error)}. The history is unchanged.`);
    }
    paths.push(saved);
  }
  return { paths, warnings: [...new Set(warnings)] };
}

function freePath(folder: string, name: string, extension: string): string {
  for (let number = 1; ; number++) {
    const candidate = path.join(folder, `${name}${number > 1 ? `-${number}` : ''}${extension}`);
    if (!statOrNull(candidate, { follow: false })) return candidate;
  }
}

function contentsOf(history: HistoryView, skill: KeptSkill): Content[] {
  const contents = skill.files.map((each) => ({
    name: each.name,
    bytes: bytesToCopy(history, each),
    mode: each.file.mode ?? USUAL_MODE,
  }));
  const refuse = (cause: string): Refusal =>
    new Refusal(`“${skill.name}” was not saved, because ${cause}. Copy ${skill.folder} by hand.`);
  let size = 0;
  for (const name of filesNotKept(skill)) {
    const reading = readRegular(path.join(skill.folder, name));
    if (reading.state === 'unreadable') throw refuse(`${name} cannot be read: ${reading.cause}`);
    if (reading.state === 'missing') continue;
    size += reading.bytes.length;
    if (size > LARGEST_SKILL) throw refuse(`it is larger than ${LARGEST_SKILL / 2 ** 20} MiB`);
    contents.push({ name, bytes: reading.bytes, mode: reading.stats.mode & 0o777 });
  }
  return contents;
}

function writeFolder(folder: string, contents: readonly Content[]): void {
  for (const { name, bytes, mode } of contents) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, bytes, { flag: 'wx', mode });
  }
}

/** Claude wants the skill's folder at the top of the zip. */
function zipOf(skill: KeptSkill, contents: readonly Content[]): Uint8Array {
  const entries: Zippable = {};
  for (const { name, bytes, mode } of contents) {
    entries[`${skill.name}/${name}`] = [bytes, { os: UNIX, attrs: (fs.constants.S_IFREG | mode) * MODE_SHIFT }];
  }
  return zipSync(entries);
}

function warningsAbout({ name, bytes }: Content): string[] {
  const { text } = decode(bytes);
  return [
    ...(findSecrets(text).length > 0 ? [`${name} holds a key or token. Look at it before you pass the skill on.`] : []),
    ...(text.includes(FORGOTTEN) ? [FORGOTTEN_WARNING] : []),
  ];
}
