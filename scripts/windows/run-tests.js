// `npm run test:windows`: Vitest on Windows' Node under Wine, one file after the other.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageFolder } from '../../bin/runtime.js';
import { SIGNALS, toolScript } from '../setup/run.js';
import { cacheFolder, ensureWine, shutDownWine, startWindowsNode, windowsPath } from './wine.js';

const MAIN_JOB = 'scripts/windows/main-job.test.ts';
const UNIT_FOLDERS = ['src-shared', 'src-renderer', 'src-main'];
/** Longer than any one test may take. */
const STALLED_AFTER_MS = 150_000;
const journalFile = path.join(cacheFolder, 'journal.jsonl');
const logFile = path.join(cacheFolder, 'vitest.log');

function testFiles(names) {
  const unitFiles = UNIT_FOLDERS.flatMap((folder) =>
    fs.readdirSync(path.join(packageFolder, folder), { recursive: true }).map((name) => path.join(folder, name)),
  ).filter((file) => file.endsWith('.test.ts'));
  return [MAIN_JOB, ...unitFiles].filter((file) => names.length === 0 || names.some((name) => file.includes(name)));
}

function readJournal() {
  const wholeLines = fs.readFileSync(journalFile, 'utf8').split('\n').slice(0, -1);
  return wholeLines.map((line) => JSON.parse(line));
}

/** Yields the journal's entries as they come, until Vitest ends or falls silent. */
async function* vitestEntries(files) {
  fs.writeFileSync(journalFile, '');
  const args = [windowsPath(toolScript('vitest')), 'run', '--config', 'scripts/windows/vitest.config.ts', ...files];
  const vitest = startWindowsNode(args, { logFile, env: { TEST_JOURNAL: windowsPath(journalFile) } });
  let seen = 0;
  let heardAt = performance.now();
  let isRunning = true;
  while (isRunning && performance.now() - heardAt < STALLED_AFTER_MS) {
    await sleep(500);
    isRunning = vitest.exitCode === null && vitest.signalCode === null;
    const entries = readJournal().slice(seen);
    if (entries.length > 0) heardAt = performance.now();
    seen += entries.length;
    yield* entries;
  }
  shutDownWine();
  // A Wine that has crashed no longer ends its programs.
  vitest.kill('SIGKILL');
}

function tally(entries) {
  const counts = new Map([['passed', 0]]);
  for (const { event, note } of entries) {
    if (!['passed', 'failed', 'skipped', 'unfinished', 'unhandled'].includes(event)) continue;
    const label = event === 'skipped' ? `skipped (${note ?? 'not for Windows'})` : event;
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return [...counts].map(([label, count]) => `${count} ${label}`).join(', ');
}

function isFault({ event }) {
  return ['failed', 'unhandled', 'unfinished'].includes(event);
}

/** Runs the files until one of them stalls or takes Vitest down, and gives what happened. */
async function runUntilStall(files) {
  const entries = [];
  const record = (entry) => {
    entries.push(entry);
    if (isFault(entry)) console.log(`\nFAIL ${entry.file ?? ''} > ${entry.name ?? entry.event}\n${entry.error}\n`);
    if (entry.event === 'ended')
      console.log(`${entry.file}: ${tally(entries.filter(({ file }) => file === entry.file))}`);
  };
  for await (const entry of vitestEntries(files)) record(entry);

  const output = fs.readFileSync(logFile, 'utf8');
  const filesWith = (event) => entries.filter((entry) => entry.event === event).map(({ file }) => file);
  if (filesWith('started').length === 0) throw new Error(`Vitest did not start under Wine.\n${output}`);
  for (const file of filesWith('started').filter((each) => !filesWith('ended').includes(each))) {
    record({ event: 'unfinished', file, error: `It stalled or crashed.\n${output}` });
    record({ event: 'ended', file });
  }
  return entries;
}

export async function testUnderWine(names) {
  const files = testFiles(names);
  if (files.length === 0) throw new Error(`No test file matches ${names.join(' or ')}.`);
  await ensureWine();
  // Wine's programs would outlive this one.
  process.on('exit', shutDownWine);
  for (const signal of SIGNALS) process.on(signal, () => process.exit(1));
  const entries = [];
  let remaining = files;
  while (remaining.length > 0) {
    entries.push(...(await runUntilStall(remaining)));
    remaining = remaining.filter((file) => !entries.some((entry) => entry.file === file));
  }
  console.log(`\nUnder Wine: ${tally(entries)}. Files: ${files.length}.`);
  if (entries.some(isFault)) process.exitCode = 1;
}
