/** The folder in which a subagent keeps its notes. It is named after the subagent. */
import path from 'node:path';

export interface SubagentNotebook {
  readonly name: string;
  readonly scope: 'user' | 'project' | 'local';
  /** The folder that holds the notebooks of this scope. */
  readonly shelf: string;
  /** The folder in which Claude was started. Null for the user's own notebooks. */
  readonly project: string | null;
}

export function subagentNotebookAt(folder: string, configFolders: readonly string[]): SubagentNotebook | null {
  const name = path.basename(folder);
  const shelf = path.dirname(folder);
  const holder = path.dirname(shelf);
  const isLocal = path.basename(shelf) === 'agent-memory-local';
  if (!isLocal && path.basename(shelf) !== 'agent-memory') return null;
  if (!isLocal && configFolders.includes(holder)) return { name, scope: 'user', shelf, project: null };
  if (path.basename(holder) !== '.claude') return null;
  return { name, scope: isLocal ? 'local' : 'project', shelf, project: path.dirname(holder) };
}
