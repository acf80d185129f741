import { backfillCommands } from './backfill.ts';
import type { Command } from './command.ts';
import { connectCommands } from './connect.ts';
import { coworkCommands } from './cowork.ts';
import { doctorCommands } from './doctor.ts';
import { exportCommands } from './export.ts';
import { forgetCommands } from './forget.ts';
import { keepCommands } from './keep.ts';
import { loadsCommands } from './loads.ts';
import { readingCommands } from './reading.ts';
import { repairingCommands } from './repairing.ts';
import { statusCommands } from './status.ts';
import { verifyCommands } from './verify.ts';

export const commands: ReadonlyMap<string, Command> = new Map(
  Object.entries({
    ...statusCommands,
    ...readingCommands,
    ...repairingCommands,
    ...backfillCommands,
    ...coworkCommands,
    ...verifyCommands,
    ...doctorCommands,
    ...loadsCommands,
    ...exportCommands,
    ...forgetCommands,
    ...keepCommands,
    ...connectCommands,
  }),
);
