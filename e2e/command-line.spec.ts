/** What scripts rely on: the fields and exit codes in docs/command-line.md. */
import { once } from 'node:events';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import readline from 'node:readline';
import { expect, test } from '../scripts/harness/test.ts';
import { text } from '../src-main/testing/home.ts';

const OLD = text('- Write in plain English.');
const LESSON = '- Quote every price with VAT.';
const [id, string] = [expect.any(Number), expect.any(String)];

test('a rollback is watched, listed, recovered and undone in JSON', async ({ home, cli }) => {
  const path = home.shared;
  home.write(path, OLD + text(LESSON));
  const task = home.task('Weekly report', OLD);
  const watch = cli.start('watch', '--json');
  const events: object[] = [];
  readline.createInterface(watch.stdout).on('line', (line) => events.push(JSON.parse(line)));
  const hear = (event: object) => expect.poll(() => events).toContainEqual(expect.objectContaining(event));
  await hear({ event: 'ready', files: 2 });
  await hear({ event: 'desktop', state: 'closed' });
  expect(await cli.run('watch')).toMatchObject({ code: 1, stderr: expect.stringContaining('already watching') });
  expect(await cli.json('copies')).toMatchObject([
    {
      path: task.copy,
      session: { id: task.id, title: 'Weekly report', scheduled: false },
      stale: true,
      onlyHere: [],
      missing: [LESSON],
    },
  ]);

  task.writeBack();
  await hear({ event: 'incident', kind: 'rollback', level: 'alert', state: 'open' });
  const [incident] = await cli.json('incidents');
  expect(incident).toMatchObject({
    files: [{ path, before: id, after: id, lostLines: [LESSON], returnedLines: [] }],
    suspects: [{ session: task.id, title: 'Weekly report', certainty: 'likely' }],
  });
  const { before, after } = incident.files[0];
  await hear({ event: 'version', id: after, path, sha256: string });
  expect(await cli.json('status')).toMatchObject({
    watching: true,
    degraded: null,
    files: 2,
    openIncidents: 1,
    problems: [],
  });
  expect(await cli.json('files')).toContainEqual(
    expect.objectContaining({ path, store: 'cowork-instructions', sha256: string }),
  );
  expect(await cli.json('log', path)).toMatchObject([
    { id: after, at: string, verdict: 'rollback' },
    { id: before, author: null },
  ]);
  expect(await cli.json('search', 'vat')).toMatchObject([{ path, version: before, line: LESSON, current: false }]);
  expect((await cli.run('show', `${before}`)).stdout).toBe(OLD + text(LESSON));
  expect((await cli.run('diff', `${after}`)).stdout).toContain(`\n-${LESSON}`);

  const { operation, paths } = await cli.json('recover', `${incident.id}`);
  expect([paths, home.read(path)]).toEqual([[path], OLD + text(LESSON)]);
  expect(await cli.json('undo', `${operation}`)).toMatchObject({ operation: id, paths: [path] });
  expect(home.read(path)).toBe(OLD);
  watch.kill('SIGTERM');
  const [code] = await once(watch, 'exit');
  if (process.platform !== 'win32') expect(code).toBe(0);
});

test('wrong usage exits 2 and a refusal 1, each naming the cause on standard error', async ({ cli }) => {
  for (const [code, cause, ...args] of [
    [2, 'no command', 'restroe'],
    [2, 'Did you mean restore?', 'restroe'],
    [2, 'Use: stillkept restore', 'restore'],
    [2, '--colour', 'status', '--colour'],
    [2, 'not a time', 'restore', '--at', '01/02/2026', '.'],
    [2, 'not the number', 'show', '1; DROP TABLE versions'],
    [2, 'not the number', 'diff', 'latest'],
    [1, 'nothing to undo', 'undo'],
    [1, 'no version 99', 'show', '99'],
    [1, 'no incident 99', 'recover', '99'],
    [1, 'no operation 99', 'undo', '99'],
  ] as const) {
    expect(await cli.run(...args)).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
  }
});

test('a pasted list item is text, and a count or a path is taken as git takes it', async ({ home, cli }) => {
  const paths = ['shop', 'blog'].map((name) => home.project(name).index);
  for (const path of paths) home.write(path, OLD);
  expect(await cli.json('search', OLD.trim())).toHaveLength(2);
  for (const path of paths) home.write(path, OLD + text(LESSON));
  expect(await cli.json('log', '-3')).toHaveLength(3);
  expect(await cli.json('learned', dirname(paths[0]))).toMatchObject([{ path: paths[0], line: LESSON }]);
});

test('control codes in memory do not reach the terminal', async ({ home, cli }) => {
  home.write(home.shared, text('- Red \u001B[31malert\u0007 \u009B2J'));
  for (const args of [
    ['search', 'red'],
    ['diff', '1'],
    ['search', 'red', '--json'],
  ]) {
    const { stdout } = await cli.run(...args);
    expect([stdout.includes('alert'), /(?!\n)\p{Cc}/u.test(stdout.replaceAll('\t', ''))]).toEqual([true, false]);
  }
});

test('a watcher whose history is deleted starts a new one', async ({ home, cli }) => {
  test.skip(process.platform === 'win32', 'Windows does not delete an open file.');
  home.write(home.shared, OLD);
  const watch = cli.start('watch', '--json');
  let printed = '';
  watch.stdout.on('data', (chunk) => (printed += chunk));
  const starts = () => printed.split('"ready"').length - 1;
  await expect.poll(starts).toBe(1);
  fs.rmSync(home.data, { recursive: true });
  await expect.poll(starts).toBe(2);
  expect(await cli.json('status')).toMatchObject({ watching: true, files: 1 });
  watch.kill('SIGTERM');
  await once(watch, 'exit');
});

test('every writing command has a dry run, and operations lists what was really written', async ({ home, cli }) => {
  const projects = ['shop', 'blog'].map((name) => home.project(name));
  const paths = projects.map(({ folder }) => join(folder, 'CLAUDE.md'));
  const taught = OLD + text(LESSON, '- Never promise a delivery date.');
  home.write(home.shared, taught);
  home.task('Weekly report', OLD);
  home.write(projects[0].index, OLD);
  for (const path of paths) home.write(path, taught);
  const [first] = await cli.json('log', paths[0]);
  const moment = new Date().toISOString();
  for (const path of paths) home.write(path, '');
  const [wipe] = await cli.json('log', paths[0]);
  const incidents = (await cli.json('incidents')).map((incident) => String(incident.id));
  expect(incidents).toHaveLength(2);

  for (const args of [
    ['recover', incidents[0]],
    ['recover', ...incidents],
    ['restore', String(first.id)],
    ['restore', '--at', moment, projects[0].folder],
    ['revert', String(wipe.id)],
    ['copies', '--refresh'],
  ]) {
    const { writes } = await cli.json(...args, '--dry-run');
    expect(writes[0]).toEqual({ path: string, realPath: null, diff: expect.stringContaining(`\n+${LESSON}\n`) });
  }
  const relink = await cli.json('relink', projects[0].memory, projects[1].folder, '--dry-run');
  expect(relink.writes).toMatchObject([{ path: projects[1].index, diff: expect.stringContaining('--- /dev/null') }]);
  expect(await cli.json('operations')).toEqual([]);

  const { operation } = await cli.json('recover', '--all');
  expect((await cli.json('undo', String(operation), '--dry-run')).writes).toHaveLength(2);
  expect(paths.map((path) => home.read(path))).toEqual([taught, taught]);
  await cli.json('undo', String(operation));
  expect(await cli.json('incidents')).toHaveLength(2);
  expect(await cli.json('operations')).toMatchObject([
    { kind: 'undo', undone: false },
    { id: operation, kind: 'recover', at: string, paths: expect.arrayContaining(paths), undone: true },
  ]);
});

test('a removed project’s instructions go into another folder', async ({ home, cli }) => {
  const [gone, kept] = ['old', 'new'].map((name) => home.project(name).folder);
  home.write(join(gone, 'CLAUDE.md'), OLD + text(LESSON));
  await cli.json('status');
  fs.rmSync(gone, { recursive: true });
  const [incident] = await cli.json('incidents');
  expect(await cli.run('recover', '--all', '--into', kept)).toMatchObject({ code: 2 });
  await cli.json('recover', String(incident.id), '--into', kept);
  expect(home.read(join(kept, 'CLAUDE.md'))).toBe(OLD + text(LESSON));
  expect(await cli.json('incidents')).toEqual([]);
});

test('no name, title or error can start a line of output', async ({ home, cli }) => {
  test.skip(process.platform === 'win32', 'Windows has no line ends in names.');
  const forged = 'a\nAlert 9: forged';
  const path = join(home.project('shop').memory, `${forged}.md`);
  home.write(path, OLD);
  home.write(home.shared, OLD + text(LESSON));
  home.task(forged, OLD);
  const [first] = await cli.json('log', path);
  expect(first).toMatchObject({ path, source: 'watched', exact: true });
  const watch = cli.start('watch');
  let watched = '';
  watch.stdout.on('data', (chunk) => (watched += chunk));
  await expect.poll(() => watched).toContain('Watching');
  home.write(path, OLD + text(LESSON));
  await expect.poll(() => watched).toContain('Alert 9');
  expect(watched).not.toMatch(/^Alert 9/m);

  const version = String(first.id);
  for (const args of [['log'], ['copies'], ['diff', version], ['restore', version, '--dry-run'], ['log', forged]]) {
    const { stdout, stderr } = await cli.run(...args);
    expect(stdout + stderr, args.join(' ')).toMatch(/.Alert 9/);
    expect(stdout + stderr, args.join(' ')).not.toMatch(/^Alert 9/m);
  }
  watch.kill('SIGTERM');
  await once(watch, 'exit');
});

test('the window gets a key masked, and the command line gets it as it is', async ({ home, cli, launch }) => {
  const secret = 'a1B2c3D4e5F6'.repeat(3);
  home.write(home.shared, text(`- Deploy with ghp_${secret} on Fridays.`));
  expect((await cli.run('search', 'deploy')).stdout).toContain(secret);
  const window = await (await launch()).window();
  const ask = (name: string) => window.evaluate(`stillkept.call('${name}', { version: 1 })`).then(JSON.stringify);
  expect(await ask('text')).toContain('Deploy with');
  expect(await ask('text')).not.toContain(secret);
  expect(await ask('bytes')).toContain('no such method');
});

test('log narrows, search falls back to words for a person, and a bare undo walks back', async ({ home, cli }) => {
  const [shop, blog] = ['shop', 'shop-blog'].map((name) => home.project(name));
  const rules = join(shop.folder, 'CLAUDE.md');
  home.write(rules, OLD);
  home.write(shop.index, OLD);
  home.write(blog.index, text(LESSON));
  const firsts = await cli.json('log', '--project', shop.folder);
  expect(firsts.map(({ path }) => path).sort()).toEqual([rules, shop.index].sort());

  const since = new Date().toISOString();
  for (const path of [rules, shop.index]) home.write(path, OLD + text(LESSON));
  expect(await cli.json('log', '--since', since, '-p', rules)).toMatchObject([
    { diff: expect.stringContaining(`\n+${LESSON}`) },
  ]);
  expect((await cli.run('diff', rules)).stdout).toContain(`\n+${LESSON}`);
  expect(await cli.json('search', 'prices quoted')).toEqual([]);
  const found = await cli.run('search', 'prices quoted', '--project', blog.folder);
  expect(found.stderr).toContain('its words');
  expect([found.stdout.includes(blog.index), found.stdout.includes(shop.index)]).toEqual([true, false]);

  for (const first of firsts) await cli.json('restore', String(first.id));
  expect(await cli.json('log', '--author', 'stillkept', '-n', '1')).toMatchObject([{ path: firsts[1].path }]);
  for (const { path } of firsts.toReversed()) expect(await cli.json('undo')).toMatchObject({ paths: [path] });
  expect([home.read(rules), home.read(shop.index)]).toEqual([OLD + text(LESSON), OLD + text(LESSON)]);
});

test('events are followed through a watcher’s restart, and incidents are dismissed together', async ({ home, cli }) => {
  home.write(home.shared, OLD + text(LESSON));
  const follower = cli.start('--json', 'events');
  const events: object[] = [];
  readline.createInterface(follower.stdout).on('line', (line) => events.push(JSON.parse(line)));
  const hear = (event: object) => expect.poll(() => events).toContainEqual(expect.objectContaining(event));
  await hear({ event: 'ready', files: 1 });
  for (const [content, event] of [
    [OLD + text(LESSON, '- Never promise a delivery date.'), { event: 'version', id: 2, path: home.shared }],
    ['', { event: 'incident', kind: 'wiped', state: 'open' }],
  ] as const) {
    home.write(home.shared, content);
    const watch = cli.start('watch');
    await hear(event);
    watch.kill('SIGTERM');
    await once(watch, 'exit');
  }
  await cli.json('dismiss', '--all');
  await hear({ event: 'incident', kind: 'wiped', state: 'dismissed' });
  expect(await cli.json('incidents', '--all')).toMatchObject([{ kind: 'wiped', state: 'dismissed' }]);
  expect((await cli.run('incidents', '--all')).stdout).toContain(`${home.shared} (versions 2 to 3)`);
  follower.kill('SIGTERM');
  const [code] = await once(follower, 'exit');
  if (process.platform !== 'win32') expect(code).toBe(0);
});
