import type { Handlers } from '../../src-shared/api/methods.ts';
import type { WindowMethodName } from '../../src-shared/api/window-methods.ts';
import { noteGraph } from './answers/note-graph.ts';
import { deletedNotes, memoryOnDay, pastNote } from './answers/past-notes.ts';
import { textToCopy } from './answers/text-to-copy.ts';
import type { Engine } from './engine.ts';
import { withFileName } from './failure.ts';
import { saveSkills } from './save-skill.ts';

export function windowHandlersOf(engine: Engine): Handlers<WindowMethodName> {
  const { history } = engine;
  return {
    memoryOnDay: ({ project, day }) => memoryOnDay(engine, project, day),
    deletedNotes: ({ project }) => deletedNotes(history, project),
    pastNote: ({ file, day }) => pastNote(history, file, day),
    noteGraph: ({ project, day }) => noteGraph(engine, project, day),
    saveSkills: ({ files, folder, asZip }) => saveSkills(engine, files, folder, asZip),
    textToCopy: ({ file, passages }) => textToCopy(history, file, passages),
    withFileName: ({ message }) => withFileName(message, history.files.all()),
  };
}
