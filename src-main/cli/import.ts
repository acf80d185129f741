/** `stillkept import`: another computer's history, and on request its memory. */
import type { Api, Input } from '../../src-shared/api/methods.ts';
import type { Imported, ProjectMatch } from '../../src-shared/domain/backup.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { UsageError } from './command.ts';
import type { Answer, Command, Flags } from './command.ts';
import { outcomeAnswer, some } from './format.ts';
import { withProgress } from './progress.ts';
import { shortPath } from './terminal.ts';
import { dryRunAnswer } from './writing.ts';

const LISTED_LEFT_OUT = 20;
const MATCHED_BY = { path: 'by its path', remote: 'by its git remote', name: 'by its name', user: 'as you chose' };

type Request = Input<'importHistory'>;

function pairFrom(text: string): { from: string; to: string } {
  const [, from, to] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!from || !to) throw new UsageError(`“${text}” is not OLD=NEW: a folder on the old computer, and its place here.`);
  return { from, to };
}

function projectLines(projects: readonly ProjectMatch[]): string[] {
  const matched = projects.flatMap(({ from, to, by }) =>
    to && by ? `  ${from} → ${shortPath(to)} (${MATCHED_BY[by]})` : [],
  );
  const waiting = projects.flatMap(({ from, to }) => (to ? [] : `  ${from}`));
  const hint = 'Their history is searchable. If one lies elsewhere, name it with --map OLD=NEW.';
  return [
    ...(matched.length > 0 ? ['Projects:', ...matched] : []),
    ...(waiting.length > 0 ? ['Waiting, since they are not on this computer yet:', ...waiting, hint] : []),
  ];
}

function reportOf({ computers, files, versions, projects, leftOut }: Imported, verb: string): string[] {
  const names = computers.flatMap(({ name }) => name ?? []);
  const from = names.length > 0 ? ` from ${names.join(', ')}` : '';
  const reasons = leftOut.map(({ path, reason }) => `${path}: ${reason}`);
  return [
    versions > 0
      ? `${verb} ${count(versions, 'version')} of ${count(files, 'file')}${from}.`
      : `No version${from} is new.`,
    ...projectLines(projects),
    ...(reasons.length > 0 ? ['Left out:', ...some(reasons, LISTED_LEFT_OUT, '  ')] : []),
  ];
}

/** The repair's own fields stay at the top, as in every command that writes. */
function joined(imported: Imported, report: readonly string[], { json, text }: Answer): Answer {
  return {
    json: { ...imported, ...(json as object) },
    text: [...report, '', ...(text instanceof Uint8Array ? [] : text)],
  };
}

async function tryOut(api: Api, request: Request, flags: Flags): Promise<Answer> {
  const choice = { restore: flags.restore === true, withCode: flags.withCode === true };
  const { imported, setUp } = await api.importDryRun({ ...request, ...choice });
  const report = reportOf(imported, 'Would import');
  if (setUp) return joined(imported, report, dryRunAnswer(setUp));
  return { json: imported, text: [...report, 'This was a dry run: nothing was changed.'] };
}

async function carryOut(api: Api, request: Request, flags: Flags): Promise<Answer> {
  const imported = await withProgress(
    async () => {
      const { importing: progress } = await api.backupState({});
      return progress && `Importing: ${Math.floor((100 * progress.done) / Math.max(1, progress.total))}%`;
    },
    () => api.importHistory(request),
  );
  const report = reportOf(imported, 'Imported');
  if (!flags.restore)
    return { json: imported, text: [...report, 'No memory file was written. Add --restore to bring the memory over.'] };
  const code = flags.withCode ? (await api.move({})).code.flatMap(({ files }) => files) : [];
  const outcome = await api.carryOut({ repair: { kind: 'set-up', code }, refuseForgotten: false });
  return joined(imported, report, outcomeAnswer(outcome));
}

export const importCommands: Readonly<Record<string, Command>> = {
  import: {
    summary: 'add the history in a backup, a copied data folder or an export',
    takes: '<dir>',
    flags: {
      '--map <old=new>': 'where a folder of the old computer lies here; may be repeated',
      '--restore': 'also merge its latest memory into the files here',
      '--with-code': 'with --restore, also write skills, agents and other files that can run code',
      '--computer <id>': 'take only one of the computers that share the folder',
      '--dry-run': 'show what would happen, and change nothing',
    },
    repeatable: ['--map <old=new>'],
    examples: {
      'import /media/usb': 'only the history; safe to repeat',
      'import /media/usb --restore': 'set up this computer',
      'import /media/usb --map /Users/me/shop=~/work/shop': 'a project that lies elsewhere now',
    },
    prepare([folder = ''], flags) {
      if (folder === '') throw new UsageError('Name the folder to import.');
      if (flags.withCode && !flags.restore) throw new UsageError('--with-code goes with --restore.');
      const map = typeof flags.map === 'object' ? flags.map.map(pairFrom) : [];
      const request = { folder, map, computer: typeof flags.computer === 'string' ? flags.computer : undefined };
      return (api) => (flags.dryRun ? tryOut : carryOut)(api, request, flags);
    },
  },
};
