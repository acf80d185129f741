import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { _electron } from 'playwright';
import { appCommand, ensureRuntime } from '../bin/runtime.js';
import { Rollback } from '../scripts/harness/installed.ts';
import { expect, test } from '../scripts/harness/test.ts';
import { isOnPath } from '../scripts/setup/run.js';

/** Every call that can name another machine, in every thread and child of the app, from its first instruction. */
const TRACED = `#!/bin/sh
exec strace --follow-forks --seccomp-bpf --string-limit=0 --signal=none \\
  --trace=connect,sendto,sendmsg,sendmmsg --output="$TRACE_FILE" "$TRACED_PROGRAM" "$@"
`;

test('the app opens no network connection', async ({ home, env: environment, cli, virtualScreen }) => {
  test.skip(!virtualScreen || !isOnPath('strace'), 'It needs Linux, with strace.');
  const executablePath = path.join(home.root, 'traced');
  const TRACE_FILE = path.join(home.root, 'trace');
  fs.writeFileSync(executablePath, TRACED, { mode: 0o755 });
  const rollback = new Rollback(home);
  const { args, env } = appCommand({ ...environment, TRACE_FILE, TRACED_PROGRAM: await ensureRuntime() });

  const server = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;

  const app = await _electron.launch({ executablePath, args, env });
  try {
    const window = await app.firstWindow();
    await rollback.happen({ json: (...command) => cli.json(...command) });
    await rollback.restoreIn(window, virtualScreen!);
    for (const view of await window.getByRole('navigation', { name: 'Views' }).getByRole('button').all())
      await view.click();

    // One connection of the test's own making, to show that the trace would notice.
    const connected = once(server, 'connection');
    await app.evaluate((_electron, to) => void process.getBuiltinModule('node:net').connect(to, '127.0.0.1'), port);
    await connected;
  } finally {
    await app.close();
    server.close();
  }

  const calls = fs.readFileSync(TRACE_FILE, 'utf8').split('\n');
  expect(calls.filter((call) => call.includes('AF_INET'))).toEqual([expect.stringContaining(`htons(${port})`)]);
});
