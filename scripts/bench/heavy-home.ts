/** A home after a year of heavy use. Every amount grows with `scale`, except the transcripts that are in use. */
import fs from 'node:fs';
import path from 'node:path';
import { Home, text } from '../../src-main/testing/home.ts';
import type { TestProject, TestTask } from '../../src-main/testing/home.ts';
import { Prose } from './prose.ts';

const [PROJECTS, NOTES_EACH, TRANSCRIPTS_EACH, TOOL_RESULTS_EACH] = [200, 8, 10, 65];
const [SESSIONS, OUTPUTS_EACH, SESSIONS_A_LESSON] = [1000, 19, 50];
const [BUSY_TRANSCRIPTS, APPEND_EVERY_MS] = [6, 50];
const YEAR_MS = 365 * 86_400_000;

function backdate(file: string, at: number): void {
  fs.utimesSync(file, at / 1000, at / 1000);
}

export class HeavyHome extends Home {
  readonly prose = new Prose(1);
  readonly projects: TestProject[];
  readonly oldTask: TestTask;
  firstStartMs = NaN;
  #taught = this.prose.lines(20);

  constructor(scale: number) {
    super();
    this.write(this.shared, this.#taught);
    this.projects = Array.from({ length: PROJECTS * scale }, (_, i) => this.#addProject(`project-${i}`));
    for (let left = SESSIONS * scale - 1; left > 0; left--) {
      this.#addSession(Date.now() - (YEAR_MS * left) / (SESSIONS * scale));
      if (left % (SESSIONS_A_LESSON * scale) === 0) this.teach();
    }
    this.oldTask = this.#addSession(Date.now());
  }

  /** Adds a lesson to Cowork's shared file, with all earlier ones. No task that exists by now knows it. */
  teach(): void {
    this.write(this.shared, (this.#taught += this.prose.lines(1)));
  }

  /** Until the returned function is called. */
  startNoise(): () => void {
    const record = text(JSON.stringify({ type: 'assistant', message: { content: this.prose.lines(15) } }));
    const timers = this.projects
      .slice(0, BUSY_TRANSCRIPTS)
      .map(({ transcript }) => setInterval(() => fs.appendFileSync(transcript, record), APPEND_EVERY_MS));
    return () => timers.forEach(clearInterval);
  }

  #addProject(name: string): TestProject {
    const project = this.project(name);
    const notes = Array.from({ length: NOTES_EACH - 1 }, (_, i) => `note-${i}`);
    for (const note of notes) {
      const head = text('---', `name: ${note}`, `description: ${this.prose.line().slice(2)}`, 'type: project', '---');
      this.write(path.join(project.memory, `${note}.md`), head + this.prose.lines(12));
    }
    this.write(project.index, text(notes.map((note) => `- [${note}](${note}.md) ${this.prose.line()}`)));
    this.write(path.join(project.folder, 'CLAUDE.md'), this.prose.lines(20));
    const others = Array.from({ length: TRANSCRIPTS_EACH - 1 }, () => this.session(project.folder).transcript);
    for (const transcript of [project.transcript, ...others])
      backdate(transcript, Date.now() - this.prose.below(YEAR_MS));
    this.#addClutter(path.join(project.transcript.replace(/\.jsonl$/, ''), 'tool-results'), TOOL_RESULTS_EACH);
    return project;
  }

  #addSession(at: number): TestTask {
    const task = this.task(this.prose.line().slice(2), this.#taught, { createdAt: at, lastActivityAt: at });
    this.#addClutter(path.join(this.account, task.id, 'outputs'), OUTPUTS_EACH);
    for (const file of [task.copy, path.join(this.account, `${task.id}.json`)]) backdate(file, at);
    return task;
  }

  /** Empty, since nothing under measurement reads them. */
  #addClutter(folder: string, amount: number): void {
    fs.mkdirSync(folder, { recursive: true });
    for (let i = 0; i < amount; i++) fs.writeFileSync(path.join(folder, `${i}.txt`), '');
  }
}
