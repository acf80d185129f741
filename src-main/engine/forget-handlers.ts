import type { ForgetMethodName } from '../../src-shared/api/forget-methods.ts';
import type { Handlers } from '../../src-shared/api/methods.ts';
import type { Engine } from './engine.ts';
import { filesAt } from './files-at.ts';
import { forgetFiles, forgetPreview, forgetText, previewOfFiles, removeAndForget } from './forget.ts';
import type { Mode } from './mode.ts';

export function forgetHandlersOf(engine: Engine, mode: Mode): Handlers<ForgetMethodName> {
  return {
    forgetPreview: ({ subject }) => forgetPreview(engine, subject),
    forgetPathPreview: ({ path }) => previewOfFiles(engine, filesAt(engine.history, path)),
    forgetFile: ({ file }) => forgetFiles(engine, mode, [engine.history.files.get(file)]),
    forgetText: ({ text }) => forgetText(engine, mode, text),
    removeAndForget: ({ incident }) => removeAndForget(engine, mode, incident),
  };
}
