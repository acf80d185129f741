/** Transcripts of a busy month: mostly talk and source code, with the same instructions in every session. */
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Home, TestProject } from '../../src-main/testing/home.ts';
import { Prose } from './prose.ts';

const SESSION_BYTES = 2e6;
const SESSIONS_IN_PROJECT = 25;
const MONTH_MS = 29 * 86_400_000;

export class BusyPast {
  readonly #home: Home;
  readonly #prose = new Prose(12);
  readonly #talk = Array.from({ length: 200 }, () => this.#lines(1 + this.#prose.below(20)));
  readonly #sources = Array.from({ length: 200 }, () => this.#source());

  constructor(home: Home) {
    this.#home = home;
  }

  /** Each session adds one line to its project's index. Returns how many there are. */
  write(bytes: number): number {
    const sessions = Math.ceil(bytes / SESSION_BYTES);
    for (let first = 0; first < sessions; first += SESSIONS_IN_PROJECT) {
      const project = this.#home.project(`project-${first}`);
      const rules = this.#lines(80);
      let index = this.#lines(40);
      for (let each = first; each < Math.min(sessions, first + SESSIONS_IN_PROJECT); each++) {
        const grown = index + this.#lines(1);
        this.#session(project, Date.now() - MONTH_MS * (1 - each / sessions), { rules, index, grown });
        index = grown;
      }
      this.#home.write(path.join(project.folder, 'CLAUDE.md'), rules);
      this.#home.write(project.index, index);
    }
    return sessions;
  }

  #lines(amount: number): string {
    return Array.from({ length: amount }, () => `${this.#prose.line().trimEnd()}\n`).join('');
  }

  #source(): string {
    const statement = (): string => `  const ${this.#prose.word()}Path = read("${this.#prose.word()}", options);\n`;
    return Array.from({ length: 10 + this.#prose.below(190) }, statement).join('');
  }

  #session(project: TestProject, start: number, texts: Record<'rules' | 'index' | 'grown', string>): void {
    const sessionId = randomUUID();
    const lines: string[] = [];
    let size = 0;
    const add = (fields: object): void => {
      const timestamp = new Date(start + lines.length).toISOString();
      const line = `${JSON.stringify({ ...fields, uuid: randomUUID(), timestamp, cwd: project.folder, sessionId })}\n`;
      lines.push(line);
      size += line.length;
    };
    const call = (name: string, input: object, answer: string, toolUseResult: object): void => {
      const id = randomUUID();
      add({ type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input }] } });
      const content = [{ tool_use_id: id, type: 'tool_result', content: answer }];
      add({ type: 'user', message: { content }, toolUseResult });
    };
    const overwrite = (filePath: string, originalFile: string, content: string): void =>
      call('Write', { file_path: filePath, content }, 'Updated.', { type: 'update', filePath, content, originalFile });

    const files = [
      { path: path.join(project.folder, 'CLAUDE.md'), type: 'Project', content: texts.rules.trim() },
      { path: project.index, type: 'AutoMem', content: texts.index.trim() },
    ];
    add({ type: 'attachment', attachment: { type: 'instructions', files } });
    while (size < SESSION_BYTES) {
      const pick = this.#prose.below(this.#sources.length);
      const filePath = path.join(project.folder, `src/module-${pick}.ts`);
      const content = this.#sources[pick] ?? '';
      add({ type: 'assistant', message: { content: [{ type: 'text', text: this.#talk[pick] }] } });
      call('Read', { file_path: filePath }, content, { type: 'text', file: { filePath, content, startLine: 1 } });
      if (pick % 3 === 0) overwrite(filePath, content, content);
    }
    overwrite(project.index, texts.index, texts.grown);
    this.#home.write(path.join(path.dirname(project.transcript), `${sessionId}.jsonl`), lines.join(''));
  }
}
