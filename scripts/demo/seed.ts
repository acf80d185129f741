/** Gives a throw-away home a few weeks of history, by writing real files and letting the real engine scan them. */
import fs from 'node:fs';
import path from 'node:path';
import { withEngine } from '../../src-main/engine/one-shot.ts';
import { text } from '../../src-main/testing/home.ts';
import type { Home, TestTask } from '../../src-main/testing/home.ts';
import * as memories from './memories.ts';
import type { Lesson, NearbyChanges, Note } from './memories.ts';

/** The moment between seeding and the app's start should not show as time off. */
const LAUNCH_MS = 10_000;

interface Step {
  readonly at: number;
  readonly act: () => void;
}

/** What happens while the app watches. */
export interface Story {
  readonly teach: () => void;
  readonly runOldTask: () => void;
  /** The file that two Claude Code sessions write. */
  readonly instructions: string;
  readonly writeFirst: () => void;
  readonly writeSecond: () => void;
  readonly overfillIndex: () => void;
}

export function timeOf({ day, time }: NearbyChanges): number {
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  const date = new Date();
  date.setDate(date.getDate() - day);
  return date.setHours(hours, minutes, 0, 0);
}

function slug(title: string): string {
  return title.toLowerCase().replaceAll(/\W+/g, '-');
}

/** Returns each project's memory folder, by its name. */
function furnish(home: Home): Map<string, string> {
  const folders = new Map<string, string>();
  home.write(home.shared, memories.SHARED_MEMORY);
  home.write(path.join(home.claude, 'CLAUDE.md'), memories.USER_INSTRUCTIONS);
  for (const [name, instructions] of Object.entries(memories.CODE_PROJECTS)) {
    const project = home.project(name);
    home.write(path.join(project.folder, 'CLAUDE.md'), instructions);
    folders.set(name, project.memory);
  }
  const spaces = Object.entries(memories.COWORK_PROJECTS).map(([name, instructions]) => {
    const id = crypto.randomUUID();
    folders.set(name, path.join(home.account, 'spaces', id, 'memory'));
    return { id, name, instructions, folders: [] };
  });
  home.write(path.join(home.account, 'spaces.json'), JSON.stringify({ spaces }, null, 2));
  return folders;
}

/** A task that last ran at `moment`, and holds the shared memory as it is now. */
function pastTask(home: Home, title: string, moment: NearbyChanges, fields = {}): TestTask {
  const at = timeOf(moment);
  return home.task(title, home.read(home.shared), { createdAt: at, lastActivityAt: at, ...fields });
}

function learn(home: Home, { task, line, replaces, ...moment }: Lesson): void {
  const lines = home.read(home.shared).trimEnd().split('\n');
  const next = replaces ? lines.map((old) => (old.includes(replaces) ? `- ${line}` : old)) : [...lines, `- ${line}`];
  const at = timeOf(moment);
  home.task(task, text(next), { createdAt: at, lastActivityAt: at });
  home.write(home.shared, text(next));
}

function strand(home: Home, { task, line, ...moment }: Lesson): void {
  const { copy } = pastTask(home, task, moment);
  home.write(copy, withLines(home.read(copy), [line]));
  const written = new Date(timeOf(moment));
  fs.utimesSync(copy, written, written);
}

export function withLines(content: string, lines: readonly string[]): string {
  return content + text(lines.map((line) => `- ${line}`));
}

function parallelSessions(home: Home): Pick<Story, 'instructions' | 'writeFirst' | 'writeSecond'> {
  const { project, first, second } = memories.PARALLEL;
  const instructions = path.join(home.path, 'code', project, 'CLAUDE.md');
  const read = home.read(instructions);
  return {
    instructions,
    writeFirst: () => home.writeAsClaude(instructions, withLines(read, first)),
    writeSecond: () => home.writeAsClaude(instructions, withLines(read, [second])),
  };
}

function takeNote(home: Home, folder: string, { title, text: note }: Note): void {
  const append = (name: string, addition: string): void => {
    const file = path.join(folder, name);
    home.write(file, (fs.existsSync(file) ? home.read(file) : '') + addition);
  };
  const name = `${slug(title)}.md`;
  if (fs.existsSync(path.join(folder, name))) return append(name, `${note}\n`);
  append(name, `# ${title}\n\n${note}\n`);
  append('MEMORY.md', `- [${title}](${name}) — ${note}\n`);
}

/** The projects and their notes as they stand today, with no history. */
export function furnishWithNotes(home: Home): void {
  const folders = furnish(home);
  for (const note of memories.NOTES) takeNote(home, folders.get(note.project)!, note);
}

async function replay(home: Home, steps: readonly Step[]): Promise<void> {
  for (const { at, act } of steps.toSorted((a, b) => a.at - b.at)) {
    act();
    await withEngine(
      home.machine(() => at),
      () => undefined,
    );
  }
}

function recordWatching(home: Home): Promise<void> {
  return withEngine(home.machine(), ({ history }) => {
    let since = timeOf(memories.FIRST_DAY);
    for (const { from, to } of memories.TIME_OFF) {
      history.runs.record(since, timeOf(from));
      since = timeOf(to);
    }
    history.runs.record(since, Date.now() + LAUNCH_MS);
  });
}

export async function seed(home: Home): Promise<Story> {
  let folders = new Map<string, string>();
  let oldTask: TestTask | undefined;
  const schedule = (): void => {
    const { title, ...moment } = memories.SCHEDULED_TASK;
    oldTask = pastTask(home, title, moment, { scheduledTaskId: slug(title) });
  };
  await replay(home, [
    { at: timeOf(memories.FIRST_DAY), act: () => (folders = furnish(home)) },
    { at: timeOf(memories.SCHEDULED_TASK), act: schedule },
    { at: timeOf(memories.STRANDED), act: () => strand(home, memories.STRANDED) },
    ...memories.LESSONS.map((lesson) => ({ at: timeOf(lesson), act: () => learn(home, lesson) })),
    ...memories.NOTES.map((note) => ({
      at: timeOf(note),
      act: () => takeNote(home, folders.get(note.project)!, note),
    })),
  ]);
  await recordWatching(home);

  const { project, filler, cutOff } = memories.OVERGROWN;
  const index = path.join(folders.get(project)!, 'MEMORY.md');
  const { task, lines } = memories.TODAY;
  const taught = withLines(home.read(home.shared), lines);
  return {
    teach: () => home.task(task, taught).writeBack(),
    runOldTask: () => oldTask?.writeBack(),
    ...parallelSessions(home),
    overfillIndex: () => home.writeAsClaude(index, withLines(home.read(index), [...filler, ...cutOff])),
  };
}
