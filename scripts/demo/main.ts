/** `npm run demo`: the real app on throw-away homes. It finds a loss from before its install, and then catches two live. */
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { hasDisplay } from '../../bin/runtime.js';
import type { Incident } from '../../src-shared/domain/model.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';
import { comesTrue, end, waitUntil } from '../harness/processes.ts';
import { Screen } from '../harness/screen.ts';
import { PARALLEL, SCHEDULED_TASK, TODAY, YESTERDAY } from './memories.ts';
import { setDayAfter, setWeeksLater } from './stage.ts';
import type { Stage, WeeksLater } from './stage.ts';

const isWatched = hasDisplay();
const READING_MS = isWatched ? 7000 : 500;
const YOUR_TURN_MS = isWatched ? 60_000 : 0;

/** Aborted by Ctrl+C, or by quitting the app. */
const over = new AbortController();

let steps = 0;

function tell(step: string): void {
  console.log(`\n${++steps}. ${step}`);
}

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
  const heading = incident!.details.alreadyLost ? ', under “Already lost”' : '';
  console.log(`   Stillkept${heading}: ${title}. ${summary}`);
  return incident!;
}

/** Leaves the repair to whoever watches, and does it for them if they do not. */
async function recover(stage: Stage, incident: Incident): Promise<void> {
  const button = describeIncident(incident).action?.label;
  const where = incident.details.alreadyLost ? 'on the welcome screen, click' : 'click the notification, then';
  tell(isWatched ? `Your turn: ${where} “${button}”.` : 'It is recovered.');
  if (await comesTrue(async () => !(await openIncident(stage, incident.kind)), YOUR_TURN_MS)) return;
  console.log(`   The demo runs “stillkept recover ${incident.id}”.`);
  await stage.cli.json('recover', String(incident.id));
}

function holds({ home }: Stage, file: string, lines: readonly string[]): boolean {
  return lines.every((line) => home.read(file).includes(line));
}

/** Opens the app, which ends when `cleanUp` is disposed. */
async function startApp(cleanUp: AsyncDisposableStack, { cli }: Stage): Promise<void> {
  const app = cleanUp.adopt(cli.start(), end);
  app.stdout.resume();
  app.stderr.resume();
  app.on('exit', (code) => {
    if (app.killed) return;
    if (code !== 0) console.error(`The app ended with status ${code}. “npm start” shows its own messages.`);
    process.exitCode = code ?? 1;
    over.abort();
  });
  await waitUntil('the app is watching', async () => (await cli.json('status')).watching);
}

async function playDayAfter(screen: Screen | null): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const stage = await setDayAfter(cleanUp, screen);
  const { project, learned, overwritten } = YESTERDAY;
  tell(`Yesterday, one Claude Code session wrote over what another had added to the CLAUDE.md of ${project}:`);
  for (const line of learned.lines) console.log(`   - ${line}`);

  tell('Today you install Stillkept. It has no history yet, so it reads Claude Code’s transcripts.');
  await startApp(cleanUp, stage);
  await recover(stage, await quoteAlert(stage, 'stale-overwrite'));
  const isBack = holds(stage, stage.file, [...learned.lines, ...overwritten.lines]);
  console.log(isBack ? '   Yesterday’s lines are in the file again.' : '   The file stays as it is.');
  await pause();
}

async function playRollback(stage: WeeksLater): Promise<void> {
  tell(`In the task “${TODAY.task}”, you teach Cowork two things:`);
  for (const line of TODAY.lines) console.log(`   + ${line}`);
  stage.story.teach();
  await pause();

  tell(`The scheduled task “${SCHEDULED_TASK.title}” runs, and writes its old copy over the shared memory.`);
  stage.story.runOldTask();
  await recover(stage, await quoteAlert(stage, 'rollback'));
  const isBack = holds(stage, stage.home.shared, TODAY.lines);
  console.log(isBack ? '   The lost lines are in the file again.' : '   The file stays as it is.');
  await pause();
}

async function playStaleOverwrite(stage: WeeksLater): Promise<void> {
  const { project, first, second } = PARALLEL;
  tell(`Two Claude Code sessions work in ${project}. One adds to its CLAUDE.md:`);
  for (const line of first) console.log(`   + ${line}`);
  stage.story.writeFirst();
  const versions = async (): Promise<unknown[]> => stage.cli.json('log', stage.story.instructions);
  await waitUntil('that version is kept', async () => (await versions()).length > 1);
  await pause();

  tell('The other read the file before that, and writes it whole with a line of its own:');
  console.log(`   + ${second}`);
  stage.story.writeSecond();
  await recover(stage, await quoteAlert(stage, 'stale-overwrite'));
  const hasBoth = holds(stage, stage.story.instructions, [...first, second]);
  console.log(hasBoth ? '   The file now holds what both sessions wrote.' : '   The file stays as it is.');
  await pause();
}

async function playClosedDesktop(stage: Stage): Promise<void> {
  tell('The Claude desktop app closes. The tray icon changes, and an alert follows if it stays closed.');
  await stage.claudeDesktop.close();
  await quoteAlert(stage, 'desktop-closed');
  await pause();

  tell('Claude opens again.');
  await stage.claudeDesktop.open();
  await waitUntil('the alert clears', async () => !(await openIncident(stage, 'desktop-closed')));
  console.log('   The alert has cleared itself.');
}

async function demo(): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  if (!isWatched) console.log('There is no display, so the app runs on a virtual one and the story is told here.');
  const screen = isWatched ? null : cleanUp.adopt(await Screen.start(), (started) => started?.stop());

  console.log('All of this happens in throw-away home folders. Your own files are not touched.');
  await playDayAfter(screen);

  tell('Stillkept opens again, now with four weeks of history, and watches.');
  const stage = await setWeeksLater(cleanUp, screen);
  await startApp(cleanUp, stage);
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
console.log('\nThe throw-away home folders have been removed.');
