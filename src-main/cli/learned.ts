/** The commands that say when each line came, and who wrote it. */
import type { BlamedLine, LearnedLine } from '../../src-shared/api/blame-methods.ts';
import type { Api } from '../../src-shared/api/methods.ts';
import { count, suspectNameOrId } from '../../src-shared/wording/phrases.ts';
import { Refusal } from '../system/refusal.ts';
import type { Command } from './command.ts';
import { excerpt, when } from './format.ts';
import { inProject, PROJECT, projectFrom } from './project.ts';
import { shortPath, styled } from './terminal.ts';
import type { Line } from './terminal.ts';
import { SINCE, sinceFrom } from './times.ts';

const HEDGES = { known: 'by', likely: 'probably by', possible: 'perhaps by' };

function writerOf({ author, arrival }: BlamedLine): string {
  if (author) return `${HEDGES[author.certainty]} ${suspectNameOrId(author)}`;
  if (arrival === 'already-there') return 'already there';
  return arrival === 'in-stillkept' ? 'in Stillkept' : 'author unknown';
}

/** A heading for each run of lines from one version, which leaves the width to the text. */
function linesByVersion(lines: readonly BlamedLine[]): Line[] {
  return lines.flatMap((blamed, index) => {
    const { number, line, version, at } = blamed;
    const row = [styled('dim', `${String(number).padStart(5)}  `), excerpt(line)];
    if (lines[index - 1]?.version === version) return [row];
    return [[styled('yellow', `version ${version}`), styled('dim', `, ${when(at)}, ${writerOf(blamed)}`)], row];
  });
}

function learnedLines(lines: readonly LearnedLine[]): Line[] {
  if (lines.length === 0) return ['Nothing new was learned.'];
  const files = Map.groupBy(lines, ({ path }) => path);
  return [
    ...[...files].flatMap(([path, group]) => [[styled('cyan', shortPath(path))], ...linesByVersion(group), '']),
    `${count(lines.length, 'new line')} in ${count(files.size, 'file')}.`,
  ];
}

async function atPath(api: Api, path: string, lines: readonly LearnedLine[]): Promise<LearnedLine[]> {
  const paths = new Set((await api.log({ path })).map((version) => version.path));
  return lines.filter((line) => paths.has(line.path));
}

export const learnedCommands: Readonly<Record<string, Command>> = {
  learned: {
    summary: 'the lines that arrived and are still there',
    takes: '[path]',
    flags: { ...SINCE, ...PROJECT },
    examples: { 'learned --since 1w': 'this week’s lessons', 'learned --project': 'all of this project’s' },
    async prepare([path], flags) {
      const folder = projectFrom(flags);
      const since = await sinceFrom(flags);
      return async (api) => {
        const all = await inProject(api, folder, await api.learned({ since }));
        const lines = path === undefined ? all : await atPath(api, path, all);
        return { json: lines, text: learnedLines(lines) };
      };
    },
  },
  blame: {
    summary: 'who wrote each line of a file, and when',
    takes: '<path>',
    examples: { 'blame CLAUDE.md': 'the file as it is now' },
    prepare:
      ([path = '']) =>
      async (api) => {
        const file = await api.fileAt({ path });
        const lines = await api.blame({ file: file.id });
        if (file.sha256 === null && lines.length === 0)
          throw new Refusal(`${file.path} is deleted. “stillkept log” lists its versions.`);
        return { json: lines, text: linesByVersion(lines) };
      },
  },
};
