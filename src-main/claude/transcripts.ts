/** Claude Code's transcripts. The format is internal and changes, so anything unknown is passed over. */
import { parseObject } from '../files.ts';
import { absolutePaths } from './spaces.ts';
import { linesWith, readStretch } from './tail.ts';

const HEAD_SIZES = [2 ** 14, 2 ** 22];

/** The folder that the session was started in, which the first records do not carry. */
export function launchFolderOf(transcript: string): string | null {
  for (const size of HEAD_SIZES) {
    for (const line of linesWith(readStretch(transcript, 0, size).bytes, '"cwd"')) {
      const [folder] = absolutePaths([parseObject(line)?.cwd]);
      if (folder) return folder;
    }
  }
  return null;
}
