import path from 'node:path';
import { expect, test } from 'vitest';
import { fetchWith } from '../../bin/fetch-progress.js';
import { newHome } from '../testing/watching.ts';

function run(script, patienceMs) {
  const home = newHome();
  const shown = [];
  const options = { folders: [home.path], patienceMs, show: (bytes) => shown.push(bytes) };
  const result = fetchWith(process.execPath, ['-e', script, path.join(home.path, 'download')], options);
  return { result, shown };
}

test('a download that stands still is given up', async () => {
  await expect(run('setInterval(() => {}, 1000)', 500).result).rejects.toThrow('nothing arrived for 0.5 s');
});

test('a download shows how much has arrived, and gives its output', async () => {
  const script =
    "require('fs').writeFileSync(process.argv[1], Buffer.alloc(1234)); setTimeout(console.log, 1500, 'done')";
  const { result, shown } = run(script, 20_000);
  expect(await result).toBe('done\n');
  expect(shown).toContain(1234);
});

test('a failure is named by its first line', async () => {
  await expect(run("console.error('no such host\\nstack'); process.exit(1)", 20_000).result).rejects.toThrow(
    /^no such host$/,
  );
});
