import type { BlameMethodName } from '../../../src-shared/api/blame-methods.ts';
import type { Handlers } from '../../../src-shared/api/methods.ts';
import { inSlices } from '../../system/slices.ts';
import type { Engine } from '../engine.ts';
import { blame } from './blame.ts';
import { learnedSince } from './learned.ts';

const SLICE_MS = 20;

export function blameHandlersOf({ history }: Engine): Handlers<BlameMethodName> {
  return {
    blame: ({ file }) => inSlices(blame(history, file), SLICE_MS),
    learned: (input) => inSlices(learnedSince(history, input), SLICE_MS),
  };
}
