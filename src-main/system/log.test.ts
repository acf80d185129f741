import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { diagnostics } from '../engine/diagnostics.ts';
import { has } from '../testing/lacks.ts';
import { newHome } from '../testing/watching.ts';
import { lastLogLines, log, logCrash, logFile } from './log.ts';

test('the log is private, and keeps its end in two small files', () => {
  const machine = newHome().machine();
  for (let i = 0; i < 900; i++) log(machine, `${'x'.repeat(1000)} ${i}`);
  const folder = path.dirname(logFile(machine));
  const files = fs.readdirSync(folder).map((name) => fs.statSync(path.join(folder, name)));
  expect(files.map(({ size }) => size < 270_000)).toEqual([true, true]);
  if (has('file modes')) expect(files.map(({ mode }) => mode & 0o777)).toEqual([0o600, 0o600]);
  expect(lastLogLines(machine, 2).map((line) => line.slice(-3))).toEqual(['898', '899']);
});

test('a crash leaves its stack but not its message, and diagnostics shorten the home folder', () => {
  const home = newHome();
  logCrash(home.machine(), 'the engine', new SyntaxError('Cannot read MARKER\n    at MARKER (notes.md:1:2)'));
  home.write(path.join(home.data, 'settings.json'), JSON.stringify({ mutedFiles: [home.project('shop').index] }));
  const report = diagnostics(home.machine(), '1.2.3', null);
  expect(report).toMatch(/the engine crashed: SyntaxError\n {4}at .*log\.test\.ts/);
  expect(report).toContain(path.join('~', '.claude', 'projects', '~-code-shop'));
  expect(report).not.toContain('MARKER');
  expect(report).not.toContain(home.path);
});
