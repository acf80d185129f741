/** The command that erases history for good. */
import { buffer } from 'node:stream/consumers';
import { describeForgetPreview, describeForgotten } from '../../src-shared/domain/storage.ts';
import type { ForgetPreview, Forgotten } from '../../src-shared/domain/storage.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { UsageError } from './command.ts';
import type { Answer, Command } from './command.ts';

function forgottenAnswer(forgotten: Forgotten): Answer {
  const { summary, remainders } = describeForgotten(forgotten);
  const lines = remainders.flatMap(({ warning, paths }) => [warning, ...paths.map((file) => `  ${file}`)]);
  return { json: { ...forgotten, notes: remainders.map(({ warning }) => warning) }, text: [summary, ...lines] };
}

/** Says what it is about to do, but asks nothing: standard input is the text, and scripts pipe it in. */
async function announced(preview: ForgetPreview, isDryRun: boolean, forget: () => Promise<Forgotten>): Promise<Answer> {
  const words = describeForgetPreview(preview);
  if (isDryRun)
    return { json: { ...preview, dryRun: true }, text: [words, 'Nothing was forgotten: this was a dry run.'] };
  if (preview.versions > 0) console.error(words);
  return forgottenAnswer(await forget());
}

async function textFromInput(): Promise<string> {
  if (process.stdin.isTTY) console.error('Type or paste the text to forget, then press Enter and Ctrl+D.');
  return decode(await buffer(process.stdin)).text;
}

export const forgetCommands: Readonly<Record<string, Command>> = {
  forget: {
    summary: 'erase a file’s history, or a text from all history, for good',
    takes: '[path]',
    flags: {
      '--text <->': 'erase the text that standard input gives',
      '--dry-run': 'only count the versions that it would alter',
    },
    examples: { 'forget ~/shop/CLAUDE.local.md': 'a file or a folder', 'forget --text - < key.txt': 'a leaked key' },
    prepare: async ([given], { text: source, dryRun }) => {
      if (given === '' || (given === undefined) === (source === undefined))
        throw new UsageError('Use: stillkept forget PATH, or forget --text -.');
      if (given !== undefined) {
        return async (api) =>
          announced(await api.forgetPathPreview({ path: given }), dryRun === true, () =>
            api.forgetPath({ path: given }),
          );
      }
      if (source !== '-')
        throw new UsageError(
          'Write “--text -” and give the text on standard input, so that no shell history keeps it.',
        );
      const text = await textFromInput();
      return async (api) =>
        announced(await api.forgetPreview({ subject: { what: 'text', text } }), dryRun === true, () =>
          api.forgetText({ text }),
        );
    },
  },
};
