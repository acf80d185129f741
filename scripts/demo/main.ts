/** `npm run demo`: the real app on a throw-away home, with a rollback and a stale overwrite played through real file writes. */
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { hasDisplay } from '../../bin/runtime.js';
import type { Incident } from '../../src-shared/domain/model.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';
import { comesTrue, end, waitUntil } from '../harness/processes.ts';
import { Screen } from '../harness/screen.ts';
import { PARALLEL, SCHEDULED_TASK, TODAY } from './memories.ts';
import { setStage } from './stage.ts';
import type { Stage } from './stage.ts';

const isWatched = hasDisplay();
const READING_MS = isWatched ? 7000 : 500;
const YOUR_TURN_MS = isWatched ? 60_000 : 0;

/** Aborted by Ctrl+C, or by quitting the app. */
const over = new AbortController();

function pause(): Promise<void> {
  return setTimeout(READING_MS, undefined, { signal: over.signal });
}

async function openIncident({ cli }: Stage, kind: Incident['kind']): Promise<Incident | undefined> {
  over.signal.throwIfAborted();
  const incidents: Incident[] = await cli.json('incidents');
  return incidents.find((incident) => incident.kind === kind);
}

async function quoteAlert(stage: Stage, kind: Incident['kind']): Promise<Incident> {
  let incident: Incident | undefined;
  await waitUntil(`Stillkept reports ${kind}`, async () => Boolean((incident = await openIncident(stage, kind))));
  const { title, summary } = describeIncident(incident!);
  console.log(`   Stillkept: ${title}. ${summary}`);
  return incident!;
}

/** Leaves the repair to whoever watches, and does it for them if they do not. */
async function recover(stage: Stage, incident: Incident, step: number): Promise<void> {
  const button = describeIncident(incident).action?.label;
  console.log(`\n${step}. ${isWatched ? `Your turn: click the notification, then “${button}”.` : 'It is recovered.'}`);
  if (await comesTrue(async () => !(await openIncident(stage, incident.kind)), YOUR_TURN_MS)) return;
  console.log(`   The demo runs “stillkept recover ${incident.id}”.`);
  await stage.cli.json('recover', String(incident.id));
}

function holds({ home }: Stage, file: string, lines: readonly string[]): boolean {
  return lines.every((line) => home.read(file).includes(line));
}

async function playRollback(stage: Stage): Promise<void> {
  console.log(`\n1. In the task “${TODAY.task}”, you teach Cowork two things:`);
  for (const line of TODAY.lines) console.log(`   + ${line}`);
  stage.story.teach();
  await pause();

  console.log(
    `\n2. The scheduled task “${SCHEDULED_TASK.title}” runs, and writes its old copy over the shared memory.`,
  );
  stage.story.runOldTask();
  await recover(stage, await quoteAlert(stage, 'rollback'), 3);
  const isBack = holds(stage, stage.home.shared, TODAY.lines);
  console.log(isBack ? '   The lost lines are in the file again.' : '   The file stays as it is.');
  await pause();
}

async function playStaleOverwrite(stage: Stage): Promise<void> {
  const { project, first, second } = PARALLEL;
  console.log(`\n4. Two Claude Code sessions work in ${project}. One adds to its CLAUDE.md:`);
  for (const line of first) console.log(`   + ${line}`);
  stage.story.writeFirst();
  const versions = async (): Promise<unknown[]> => stage.cli.json('log', stage.story.instructions);
  await waitUntil('that version is kept', async () => (await versions()).length > 1);
  await pause();

  console.log('\n5. The other read the file before that, and writes it whole with a line of its own:');
  console.log(`   + ${second}`);
  stage.story.writeSecond();
  await recover(stage, await quoteAlert(stage, 'stale-overwrite'), 6);
  const hasBoth = holds(stage, stage.story.instructions, [...first, second]);
  console.log(hasBoth ? '   The file now holds what both sessions wrote.' : '   The file stays as it is.');
  await pause();
}

async function playClosedDesktop(stage: Stage): Promise<void> {
  console.log('\n7. The Claude desktop app closes. The tray icon changes, and an alert follows if it stays closed.');
  await stage.claudeDesktop.close();
  await quoteAlert(stage, 'desktop-closed');
  await pause();

  console.log('\n8. Claude opens again.');
  await stage.claudeDesktop.open();
  await waitUntil('the alert clears', async () => !(await openIncident(stage, 'desktop-closed')));
  console.log('   The alert has cleared itself.');
}

async function demo(): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  if (!isWatched) console.log('There is no display, so the app runs on a virtual one and the story is told here.');
  const screen = isWatched ? null : cleanUp.adopt(await Screen.start(), (started) => started?.stop());

  console.log('Writing four weeks of history into a throw-away home folder. Your own files are not touched.');
  const stage = await setStage(cleanUp, screen);
  const app = cleanUp.adopt(stage.cli.start(), end);
  app.stdout.resume();
  app.stderr.resume();
  app.on('exit', (code) => {
    if (app.killed) return;
    if (code !== 0) console.error(`The app ended with status ${code}. “npm start” shows its own messages.`);
    process.exitCode = code ?? 1;
    over.abort();
  });
  await waitUntil('the app is watching', async () => (await stage.cli.json('status')).watching);
  console.log('Stillkept is open, and watching.');
  await pause();

  await playRollback(stage);
  await playStaleOverwrite(stage);
  await playClosedDesktop(stage);
  if (!isWatched) return;
  console.log(
    '\nThat is the story. “Cowork tasks” shows which tasks could do it again, and a line that only one of them has.',
  );
  console.log('Look around, then quit from the tray or press Ctrl+C.');
  if (!over.signal.aborted) await once(over.signal, 'abort');
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => over.abort());
await demo().catch((error: unknown) => {
  if (!over.signal.aborted) throw error;
});
console.log('\nThe throw-away home folder has been removed.');
