/** One scan with the clock at the given time, which gives an end-to-end test a past. Run it in a throw-away home. */
import { withEngine } from '../engine/one-shot.ts';
import { thisMachine } from '../system/machine.ts';

const time = new Date(process.argv[2] ?? '').getTime();
await withEngine({ ...thisMachine(), now: () => time }, () => {});
