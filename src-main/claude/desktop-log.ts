/** The desktop app's `main.log`, read as it grows. Best effort: it rotates, and a line that is not known is passed over. */
import { statOrNull } from '../system/files.ts';
import { readStretch } from './tail.ts';

const LONGEST_READ = 2 ** 19;

export type LogEvent = { readonly at: number } & (
  | { readonly type: 'bridge-up' | 'bridge-down' | 'app-start' | 'updating' }
  | { readonly type: 'approval-asked'; readonly id: string; readonly tool: string; readonly session: string }
  | { readonly type: 'approval-ended'; readonly id: string }
);

function parseLogLine(line: string): LogEvent | null {
  const [, day, time, text = ''] = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)\S* \[\w+\] (.*)/.exec(line) ?? [];
  const at = new Date(`${day}T${time}`).getTime();
  if (Number.isNaN(at)) return null;
  const [, id, tool, session] = /Emitted tool permission request (\S+) for (\S+) in session (\S+)/.exec(text) ?? [];
  if (id && tool && session) return { at, type: 'approval-asked', id, tool, session };
  const ended = /Received permission response for (\S+):|Permission request (\S+) for \S+ aborted/.exec(text);
  if (ended) return { at, type: 'approval-ended', id: ended[1] ?? ended[2] ?? '' };
  if (text.includes('[remote-tools-device] authenticated')) return { at, type: 'bridge-up' };
  if (/\[remote-tools-device\].*(?:reconnect #|socket closed: 1006)|^socket closed: 1006/.test(text))
    return { at, type: 'bridge-down' };
  if (text.startsWith('Starting app {')) return { at, type: 'app-start' };
  return text.includes('beforeQuitForUpdate handler fired') ? { at, type: 'updating' } : null;
}

export class DesktopLog {
  readonly #file: string;
  #inode = 0;
  #offset = 0;

  constructor(file: string) {
    this.#file = file;
  }

  /** What was logged since the last call; the first call gives the end of what is there. */
  readNew(): LogEvent[] {
    const stats = statOrNull(this.#file);
    if (!stats?.isFile()) return [];
    if (stats.ino !== this.#inode || stats.size < this.#offset) [this.#inode, this.#offset] = [stats.ino, 0];
    if (stats.size === this.#offset) return [];
    const { bytes, end } = readStretch(this.#file, Math.max(this.#offset, stats.size - LONGEST_READ), LONGEST_READ);
    this.#offset = end;
    return bytes
      .toString()
      .split(/\r?\n/)
      .flatMap((line) => parseLogLine(line) ?? []);
  }
}
