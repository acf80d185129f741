/** Checks of what a session loads in a folder where Claude has been started. */
import path from 'node:path';
import { whySkipped } from '../../src-shared/domain/loading.ts';
import type { Loading, SkippedFile, SkipReason } from '../../src-shared/domain/loading.ts';
import { without } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { markdownDocOf } from '../claude/memory-text.ts';
import { shortPath } from '../claude/naming.ts';
import { checkoutOf } from '../claude/project-key.ts';
import type { RepairContext } from '../repair/context.ts';
import { isWithin, readRegular } from '../system/files.ts';
import { offer } from './finding.ts';
import type { Fault } from './finding.ts';

const IMPORT_ADVICE: Partial<Record<SkipReason, string>> = {
  'import-missing': 'Correct the path after the @, or remove the import.',
  'import-too-deep': 'Import the file from CLAUDE.md itself.',
  'import-punctuation': 'Put a space between the file’s name and the mark that follows it.',
  'outside-not-approved': 'Start Claude in a folder that holds the file, or allow external imports when Claude asks.',
};

/** A fault that a repository's worktrees share is told once, of the main checkout if that has it too. */
export function launchFaults(context: RepairContext, loadings: readonly Loading[]): Fault[] {
  const short = (folder: string): string => shortPath(folder, context.machine.home);
  const found = loadings.flatMap((loading) => {
    const checkout = checkoutOf(loading.folder) ?? loading.root;
    return faultsIn(context, loading).map((fault) => {
      const words = [short(fault.path), fault.cause, ...(fault.evidence?.lines ?? [])].join('\n');
      const gist = words.replaceAll(short(checkout), () => short(loading.root));
      return { fault, gist, inWorktree: checkout !== loading.root };
    });
  });
  const mainFirst = found.toSorted((a, b) => Number(a.inWorktree) - Number(b.inWorktree));
  return [...Map.groupBy(mainFirst, ({ gist }) => gist).values()].flatMap(([first]) => first?.fault ?? []);
}

function faultsIn(context: RepairContext, loading: Loading): Fault[] {
  const faults = [...importFaults(context, loading), ...agentsFaults(context, loading), ...settingsFaults(loading)];
  const isProjects = ({ path: file }: Fault): boolean =>
    isWithin(loading.root, file) && !context.locations.configFolders.some((config) => isWithin(config, file));
  return faults.map((fault) => (isProjects(fault) ? { ...fault, root: loading.root } : fault));
}

function importFaults({ machine }: RepairContext, { folder, skipped }: Loading): Fault[] {
  const short = (file: string): string => shortPath(file, machine.home);
  const dropped = skipped.filter((file) => IMPORT_ADVICE[file.reason]);
  return [...Map.groupBy(dropped, (file) => file.importedBy)].flatMap(([importer, files]) => {
    if (importer === null) return [];
    const where = files.some((file) => file.reason === 'outside-not-approved')
      ? ` when it starts in ${short(folder)}`
      : '';
    return {
      check: 'import-dropped',
      path: importer,
      cause: `Claude drops ${count(files.length, 'import')} of this file${where}, and does not say so.`,
      advice: [...new Set(files.map((file) => IMPORT_ADVICE[file.reason]))].join(' '),
      evidence: { title: 'Not loaded', lines: files.map((file) => `${short(file.path)}: ${whySkipped(file)}`) },
    };
  });
}

/** The file that keeps this AGENTS.md out and could import it, which it can only from the same folder. */
export function importerFor({ path: agents, detail: suppressor }: SkippedFile): string | null {
  const levelOf = (file: string): string => path.dirname(file).replace(/[\\/]\.claude$/, '');
  return suppressor && levelOf(suppressor) === path.dirname(agents) ? suppressor : null;
}

function agentsFaults({ history, machine }: RepairContext, { skipped }: Loading): Fault[] {
  const docAt = (file: string): Doc => {
    const reading = readRegular(file);
    return markdownDocOf(reading.state === 'read' ? reading.bytes : null);
  };
  return skipped.flatMap((file) => {
    if (file.reason !== 'agents-md-suppressed' || !file.detail) return [];
    // Where CLAUDE.md repeats it, Claude misses nothing.
    if (without(docAt(file.path).lines, docAt(file.detail)).length === 0) return [];
    const kept = history.files.at(file.path);
    return {
      check: 'agents-md-ignored',
      path: file.path,
      cause: whySkipped({ ...file, detail: shortPath(file.detail, machine.home) }),
      advice: `If Claude should follow it too, import it from ${path.basename(file.detail)} with an @ line.`,
      offers: kept && importerFor(file) ? [offer('import-agents', kept)] : [],
    };
  });
}

function settingsFaults({ autoMemoryOff: off, brokenSettings }: Loading): Fault[] {
  const broken = brokenSettings.map(({ path: file, cause }): Fault => ({
    check: 'broken-settings',
    path: file,
    cause: `Claude Code ignores this whole file, because ${cause}.`,
    advice:
      'Mend it in an editor; a comma before a closing bracket is a common slip. Stillkept never writes to settings.',
  }));
  if (!off?.settingsFile) return broken;
  const cause = `${off.name} in this file turns auto memory off, so Claude neither reads nor writes its notes.`;
  const advice = `If you did not mean that, remove ${off.name} from the file. Stillkept never writes to settings.`;
  return [...broken, { check: 'auto-memory-off', path: off.settingsFile, cause, advice }];
}
