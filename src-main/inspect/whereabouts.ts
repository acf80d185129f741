/** Which folders a memory folder belongs to, and where Claude looks for memory in each of them now. */
import fs from 'node:fs';
import path from 'node:path';
import type { Loading } from '../../src-shared/domain/loading.ts';
import { loadsFor } from '../claude/loading/loads.ts';
import { projectKey } from '../claude/project-key.ts';
import { wslShareOf } from '../claude/wsl.ts';
import type { RepairContext } from '../repair/context.ts';
import { ancestorsOf, driveIsAbsent, isFolder, isGone, namesIn, realPathOf, statOrNull } from '../system/files.ts';

const MOUNT_POINT = /^(?:\/Volumes|(?:\/run)?\/media\/[^/]+|\/media|\/mnt|\/net)\/[^/]+|^[A-Z]:\\|^\\\\[^\\]+\\[^\\]+/i;
const KEY_ON_A_DRIVE = /^-(?:Volumes|run-media|media|mnt|net)-/;
const WHOLE_KEY = 200;

export class Whereabouts {
  /** Every known launch folder and repository that still exists, but for retired ones and those inside WSL. */
  readonly live: readonly string[];
  readonly #context: RepairContext;
  readonly #byKey: ReadonlyMap<string, readonly string[]>;
  readonly #known: readonly string[];
  readonly #loadings = new Map<string, Loading | null>();

  constructor(context: RepairContext) {
    const known = new Set([...context.locations.folders.all].flatMap(([folder, { root }]) => [root, folder]));
    this.#context = context;
    this.#known = [...known];
    this.#byKey = Map.groupBy(known, (folder) => this.#keyOf(folder));
    const { retirement } = context.locations;
    this.live = [...known].filter((each) => !retirement.covers(each) && !wslShareOf(each) && isFolder(each)).toSorted();
  }

  /** Null for a folder that is gone. With `memory`, for the Claude Code whose config folder holds that. */
  loadingIn(folder: string, memory = ''): Loading | null {
    const machine = this.#context.locations.machineOf(memory);
    const key = JSON.stringify([machine.env.CLAUDE_CONFIG_DIR, folder]);
    if (!this.#loadings.has(key)) {
      this.#loadings.set(key, isFolder(folder) ? loadsFor(machine, folder, { subfolders: false }) : null);
    }
    return this.#loadings.get(key) ?? null;
  }

  /** The same for two paths to one folder. */
  identity(folder: string): string {
    return this.#fold(realPathOf(folder));
  }

  /** Also by an older form of the key, which kept more of a path's characters and was never shortened. */
  knownByKey(key: string): readonly string[] {
    const wanted = this.#dashed(key);
    const hadKey = (folder: string): boolean =>
      ['NFC', 'NFD'].some((form) => this.#dashed(folder.normalize(form)) === wanted);
    return this.#byKey.get(this.#fold(key)) ?? this.#known.filter(hadKey);
  }

  /**
   * The folders on disk that have this key, whether or not a transcript still names them. Null if that cannot be
   * told: the key is shortened or chosen by hand, or leads onto a drive or through a folder that cannot be listed.
   */
  foundByKey(key: string): string[] | null {
    const drive = /^([A-Za-z])[-:]-/.exec(key)?.[1];
    const top = this.#context.machine.platform === 'win32' ? drive && `${drive}:\\` : key.startsWith('-') && '/';
    if (!top || key.length > WHOLE_KEY) return null;
    let isSure = !KEY_ON_A_DRIVE.test(key);
    const wanted = this.#dashed(key);
    const search = (folder: string): string[] => {
      if (!canList(folder)) isSure = false;
      return namesIn(folder).flatMap((name) => {
        const child = path.join(folder, name);
        const start = this.#keyOf(child);
        if (!`${wanted}-`.startsWith(`${start}-`)) return [];
        if (!statOrNull(child)) isSure = false;
        if (!isFolder(child)) return [];
        return start === wanted ? child : search(child);
      });
    };
    const found = wanted === projectKey(top) ? [top] : search(top);
    return found.length > 0 || isSure ? found : null;
  }

  /** It may well be there: behind a folder that cannot be entered, or on a drive that is not connected. */
  isOutOfSight(folder: string): boolean {
    const nearest = [folder, ...ancestorsOf(folder)].find((each) => !isGone(each));
    if (nearest && !statOrNull(nearest)) return true;
    const mount = MOUNT_POINT.exec(realPathOf(folder))?.[0];
    if (mount && namesIn(mount).length === 0) return true;
    const kept = this.#context.history.files.under(folder + path.sep).filter((file) => file.sha256 !== null);
    return kept.some((file) => file.signature !== '' && driveIsAbsent(file.path, file.signature));
  }

  #keyOf(folder: string): string {
    return this.#fold(projectKey(folder, this.#context.machine.platform));
  }

  #dashed(text: string): string {
    return this.#fold(text.replace(/[^A-Za-z0-9]/g, '-'));
  }

  #fold(text: string): string {
    return this.#context.machine.platform === 'linux' ? text : text.toLowerCase();
  }
}

function canList(folder: string): boolean {
  try {
    fs.opendirSync(folder).closeSync();
    return true;
  } catch {
    return false;
  }
}
