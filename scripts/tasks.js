// The npm scripts. Each sets up whatever it needs, so any of them can be the first thing run in a fresh clone.
import path from 'node:path';
import { appCommand, ensureRuntime, hasDisplay, nodeCommand, packageFolder } from '../bin/runtime.js';
import { ensureDependencies } from './setup/dependencies.js';
import { undoLinkToClone } from './setup/global-git-install.js';
import { ProgramFailed, run, toolScript } from './setup/run.js';
import { ensureSystemPackages, FOR_A_TEST_DESKTOP, TO_LOAD, TO_NOTIFY, TO_TRACE } from './setup/system-packages.js';
import { withThrowAwayHome } from './setup/throw-away-home.js';

const SOURCE_FOLDERS = ['src-shared', 'src-main', 'src-renderer'];

function tool(packageName, args, command) {
  return run(process.execPath, [toolScript(packageName, command), ...args]);
}

async function loadableRuntime() {
  const runtime = await ensureRuntime();
  await ensureSystemPackages(TO_LOAD);
  return runtime;
}

/** Runs a script on the Node that ships with the app, away from the user's files. */
async function onRuntime(script, scriptArgs) {
  const runtime = await loadableRuntime();
  await withThrowAwayHome((environment) => {
    const { args, env } = nodeCommand([script, ...scriptArgs], environment);
    return run(runtime, args, { env });
  });
}

function ensureTestDesktop() {
  return ensureSystemPackages({ ...TO_NOTIFY, ...FOR_A_TEST_DESKTOP }, { optional: hasDisplay() });
}

/** Needs neither the runtime nor a display, since npm runs it to pack, and to install from git. */
async function bundle() {
  console.error('Building Stillkept…');
  await tool('electron-vite', ['build', '--logLevel', 'warn']);
}

async function prepare() {
  undoLinkToClone();
  await bundle();
}

async function build() {
  await loadableRuntime();
  await bundle();
}

async function dist(targets) {
  await build();
  const { buildPackages } = await import('../packaging/dist.js');
  await buildPackages(targets);
}

async function start(args) {
  await build();
  if (hasDisplay()) await ensureSystemPackages(TO_NOTIFY, { optional: true });
  await run(process.execPath, [path.join(packageFolder, 'bin/stillkept.js'), ...args]);
}

async function lint() {
  await tool('oxlint', ['--type-aware', '--report-unused-disable-directives', '--deny-warnings']);
  await tool('oxfmt', ['--check']);
}

async function typecheck() {
  for (const folder of SOURCE_FOLDERS) await tool('typescript', ['-p', folder], 'tsc');
}

function unit(filters) {
  return onRuntime(toolScript('vitest'), ['run', ...filters]);
}

async function e2e(filters) {
  await build();
  await ensureTestDesktop();
  await ensureSystemPackages(TO_TRACE, { optional: true });
  await withThrowAwayHome((env) => run(process.execPath, [toolScript('playwright'), 'test', ...filters], { env }));
}

function installs(filters) {
  return e2e(['--config', 'e2e/install', ...filters]);
}

async function windows(filters) {
  await bundle();
  const { testUnderWine } = await import('./windows/run-tests.js');
  await testUnderWine(filters);
}

async function test() {
  await lint();
  await typecheck();
  await unit([]);
  await e2e([]);
}

function format(paths) {
  return tool('oxfmt', paths);
}

async function icons() {
  const runtime = await loadableRuntime();
  await withThrowAwayHome((environment) => {
    const { args, env } = appCommand(environment, 'scripts/icons.js');
    return run(runtime, [...(hasDisplay() ? [] : ['--ozone-platform=headless']), ...args], { env });
  });
}

async function demo(args) {
  await build();
  await (hasDisplay() ? ensureSystemPackages(TO_NOTIFY, { optional: true }) : ensureTestDesktop());
  await onRuntime('scripts/demo/main.ts', args);
}

async function screenshots() {
  await build();
  await ensureTestDesktop();
  await onRuntime('scripts/demo/screenshots.ts', []);
}

async function bench(names) {
  await build();
  await ensureSystemPackages({ ...TO_NOTIFY, ...FOR_A_TEST_DESKTOP });
  await onRuntime('scripts/bench/main.ts', names);
}

const tasks = {
  prepare,
  build,
  dist,
  start,
  demo,
  test,
  lint,
  typecheck,
  unit,
  e2e,
  installs,
  windows,
  format,
  icons,
  screenshots,
  bench,
};

try {
  const [name, ...args] = process.argv.slice(2);
  if (!Object.hasOwn(tasks, name)) throw new Error(`Name a task: ${Object.keys(tasks).join(', ')}.`);
  await ensureDependencies();
  await tasks[name](args);
} catch (error) {
  if (!(error instanceof ProgramFailed)) console.error(error.message);
  process.exitCode = error instanceof ProgramFailed ? error.exitCode : 1;
}
