/** The command that erases history for good. */
import { buffer } from 'node:stream/consumers';
import { describeForgotten } from '../../src-shared/domain/storage.ts';
import type { Forgotten } from '../../src-shared/domain/storage.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { checkForgettable } from '../engine/forget.ts';
import { UsageError } from './command.ts';
import type { Answer, Command } from './command.ts';

function forgottenAnswer(forgotten: Forgotten): Answer {
  const { summary, remainders } = describeForgotten(forgotten);
  const lines = remainders.flatMap(({ warning, paths }) => [warning, ...paths.map((file) => `  ${file}`)]);
  return { json: { ...forgotten, notes: remainders.map(({ warning }) => warning) }, text: [summary, ...lines] };
}

async function textFromInput(): Promise<string> {
  if (process.stdin.isTTY) console.error('Type or paste the text to forget, then press Enter and Ctrl+D.');
  return decode(await buffer(process.stdin)).text.replace(/\r?\n$/, '');
}

export const forgetCommands: Readonly<Record<string, Command>> = {
  forget: {
    help: {
      'forget PATH': 'erase the history of a file or a folder, for good',
      'forget --text -': 'erase a text, read from standard input, from all history',
    },
    flags: { text: { type: 'string' } },
    takes: [0, 1],
    prepare: async ([given], { text: source }) => {
      if (given === '' || (given === undefined) === (source === undefined))
        throw new UsageError('Use: stillkept forget PATH, or forget --text -.');
      if (given !== undefined) {
        return async (api) => forgottenAnswer(await api.forgetPath({ path: given }));
      }
      if (source !== '-')
        throw new UsageError(
          'Write “--text -” and give the text on standard input, so that no shell history keeps it.',
        );
      const text = await textFromInput();
      checkForgettable(text);
      return async (api) => forgottenAnswer(await api.forgetText({ text }));
    },
  },
};
