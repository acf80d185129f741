/** A Claude Code session, which leaves the records in its transcript that the real one does. */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

type WriteFile = (file: string, content: string) => void;

export class TestSession {
  readonly id: string;
  readonly transcript: string;
  readonly #folder: string;
  readonly #writeFile: WriteFile;

  constructor(id: string, transcript: string, folder: string, writeFile: WriteFile) {
    this.id = id;
    this.transcript = transcript;
    this.#folder = folder;
    this.#writeFile = writeFile;
    fs.mkdirSync(path.dirname(transcript), { recursive: true });
    this.log({ type: 'user' });
  }

  log(record: object): void {
    const common = { sessionId: this.id, cwd: this.#folder, timestamp: new Date().toISOString() };
    fs.appendFileSync(this.transcript, `${JSON.stringify({ ...common, ...record })}\n`);
  }

  /** Returns the call's id. */
  call(name: string, input: object, at = new Date()): string {
    const id = randomUUID();
    this.log({ type: 'assistant', timestamp: at, message: { content: [{ type: 'tool_use', id, name, input }] } });
    return id;
  }

  write(file: string, content: string, at?: Date): void {
    const call = this.call('Write', { file_path: file, content }, at);
    this.#writeFile(file, content);
    const message = { content: [{ type: 'tool_result', tool_use_id: call }] };
    const toolUseResult = { type: 'update', filePath: file, content };
    this.log({ type: 'user', timestamp: at ?? new Date(), message, toolUseResult });
  }

  subagent(agentType: string): TestSession {
    const base = path.join(this.transcript.replace(/\.jsonl$/, ''), 'subagents', `agent-${randomUUID()}`);
    const subagent = new TestSession(this.id, `${base}.jsonl`, this.#folder, this.#writeFile);
    fs.writeFileSync(`${base}.meta.json`, JSON.stringify({ agentType }));
    return subagent;
  }
}
