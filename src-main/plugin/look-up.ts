/** The entry of the process that answers one look-up: a request on standard input, its result on standard output. */
import { json } from 'node:stream/consumers';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { withLookups } from '../engine/index.ts';
import { thisMachine } from '../system/machine.ts';
import type { LookupRequest, LookupResult } from './look-up-runner.ts';
import { answerTo } from './tools/answers.ts';

async function resultOf({ folder, tool, input }: LookupRequest): Promise<LookupResult> {
  try {
    return { text: await withLookups(thisMachine(), folder, (lookups) => answerTo(lookups, tool, input)) };
  } catch (error) {
    return { text: messageOf(error), isError: true };
  }
}

process.stdout.write(JSON.stringify(await resultOf((await json(process.stdin)) as LookupRequest)));
