import type { Handlers } from '../../src-shared/api/methods.ts';
import type { WindowMethodName } from '../../src-shared/api/window-methods.ts';
import { textToCopy } from './answers/text-to-copy.ts';
import type { Engine } from './engine.ts';
import { withFileName } from './failure.ts';
import { saveSkills } from './save-skill.ts';

export function windowHandlersOf(engine: Engine): Handlers<WindowMethodName> {
  const { history } = engine;
  return {
    saveSkills: ({ files, folder, asZip }) => saveSkills(engine, files, folder, asZip),
    textToCopy: ({ file, passages }) => textToCopy(history, file, passages),
    withFileName: ({ message }) => withFileName(message, history.files.all()),
  };
}
