import type { ForgetMethodName } from '../../src-shared/api/forget-methods.ts';
import type { Handlers } from '../../src-shared/api/methods.ts';
import type { Engine } from './engine.ts';
import { forgetFiles, forgetText, removeAndForget } from './forget.ts';
import type { Mode } from './mode.ts';

export function forgetHandlersOf(engine: Engine, mode: Mode): Handlers<ForgetMethodName> {
  const { files } = engine.history;
  return {
    forgetFile: ({ file }) => forgetFiles(engine, mode, [files.get(file)]),
    forgetText: ({ text }) => forgetText(engine, mode, text),
    removeAndForget: ({ incident }) => removeAndForget(engine, mode, incident),
  };
}
