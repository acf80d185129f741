import type { Handlers } from '../../src-shared/api/methods.ts';
import type { WindowMethodName } from '../../src-shared/api/window-methods.ts';
import { textToCopy } from './answers/text-to-copy.ts';
import type { Engine } from './engine.ts';
import { withFileName } from './failure.ts';

export function windowHandlersOf({ history }: Engine): Handlers<WindowMethodName> {
  return {
    textToCopy: ({ file, passages }) => textToCopy(history, file, passages),
    withFileName: ({ message }) => withFileName(message, history.files.all()),
  };
}
