/** The command that finds a line in all history. */
import type { SearchHit } from '../../src-shared/api/views.ts';
import { UsageError } from './command.ts';
import type { Answer, Command } from './command.ts';
import { excerpt, when } from './format.ts';
import { inProject, PROJECT, projectFrom } from './project.ts';
import { shortPath, styled, warn } from './terminal.ts';
import type { Line } from './terminal.ts';

function patternOf(pieces: readonly string[]): RegExp {
  const literals = pieces.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`(${literals.join('|')})`, 'iu');
}

function hitLines({ path, line, words, version, current, arrived, left }: SearchHit, text: string): Line[] {
  const pattern = patternOf(words?.length ? words : [text]);
  const parts = excerpt(line, line.search(pattern)).split(pattern);
  const since = `${current ? 'there' : 'on another computer'} since ${when(arrived.at)}`;
  const span = left ? `${when(arrived.at)} to ${when(left.at)}` : since;
  return [
    // Splitting by a group leaves the matches at the odd places.
    parts.map((part, index) => (index % 2 === 1 ? styled('bold', part) : part)),
    ['  ', styled('cyan', shortPath(path)), styled('dim', ` (version ${version}, ${span})`)],
  ];
}

function answerOf(hits: readonly SearchHit[], text: string, what: string): Answer {
  const lines = hits.flatMap((hit) => hitLines(hit, text));
  return { json: hits, text: hits.length > 0 ? lines : [`No line in the history holds ${what}.`] };
}

export const searchCommands: Readonly<Record<string, Command>> = {
  search: {
    summary: 'every line in all history that holds a text',
    takes: '<text...>',
    flags: { '--words': 'its words in any order and form, best first', ...PROJECT },
    examples: {
      'search "half-even"': 'this text, in any case',
      'search --words invoice rounding --project': 'as you remember it, in this project',
    },
    prepare(args, flags) {
      if (args.length > 1 && !flags.words) throw new UsageError('Put the text in quotes, or add --words.');
      const text = args.join(' ');
      if (text.trim() === '') throw new UsageError('Give some text to search for.');
      const folder = projectFrom(flags);
      return async (api) => {
        if (!flags.words) {
          const exact = await inProject(api, folder, await api.searchAll({ text }));
          // A program that asked for the exact text gets nothing else.
          if (exact.length > 0 || flags.json) return answerOf(exact, text, 'that text');
        }
        const hits = await inProject(api, folder, await api.searchWords({ text }));
        if (!flags.words && hits.length > 0) warn('No line holds exactly that text. These hold its words:');
        return answerOf(hits, text, flags.words ? 'those words' : 'that text');
      };
    },
  },
};
