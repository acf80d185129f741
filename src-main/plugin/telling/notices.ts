/** At each prompt, tells the session what is newly wrong with its memory, and otherwise nothing. */
import { count } from '../../../src-shared/wording/phrases.ts';
import { loadsFor } from '../../claude/loading/loads.ts';
import { markPluginUsed } from '../../claude/plugin-records.ts';
import { isFolder } from '../../system/files.ts';
import type { HookHandler, HookSetting } from '../hook-call.ts';
import { mattersFor } from './matters.ts';
import type { Matter } from './matters.ts';
import { Told } from './told.ts';

const MOST_NAMED = 3;

const ADVICE: Readonly<Record<Matter['kind'], string>> = {
  loss: 'The user can bring lost text back in the Stillkept app, so do not write it again from memory.',
  cut: 'Read the index to see all of it, and before you rewrite it.',
  move: 'The user can reconnect the memory with Stillkept’s check-up (“stillkept doctor”).',
};

export function notices({ machine, project }: HookSetting): HookHandler {
  const sessions = new Map<string, Told>();
  return ({ event, session, cwd }) => {
    if (event !== 'UserPromptSubmit') return undefined;
    markPluginUsed(machine);
    const folder = project ?? cwd;
    if (!isFolder(folder)) return undefined;
    const told = sessions.get(session) ?? new Told(machine, session);
    sessions.set(session, told);
    const matters = mattersFor(machine, loadsFor(machine, folder, { subfolders: false }));
    // Two paths to one file are one matter.
    const news = new Map(matters.filter(({ key }) => !told.has(key)).map((matter) => [matter.key, matter]));
    if (news.size === 0) return undefined;
    told.add([...news.keys()]);
    return { context: noticeOf([...news.values()]) };
  };
}

function noticeOf(matters: readonly Matter[]): string {
  const lines = [...Map.groupBy(matters, ({ kind }) => kind)].map(([kind, all]) => {
    const named = all.slice(0, MOST_NAMED).map(({ sentence }) => sentence);
    const rest = all.length > MOST_NAMED ? [`There are ${count(all.length, 'such case')} in all.`] : [];
    return ['Stillkept:', ...named, ...rest, ADVICE[kind]].join(' ');
  });
  return [...lines, 'Stillkept says this once. Mention it to the user in a sentence.'].join('\n');
}
