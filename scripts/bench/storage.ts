/** The disk space for 10,000 versions of a file that grows from 5 to 15 KB. */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { History } from '../../src-main/history/history.ts';
import { record } from '../../src-main/history/record.ts';
import type { Home } from '../../src-main/testing/home.ts';
import type { Bench, Row } from './bench.ts';
import { megabytes } from './figures.ts';
import { Prose } from './prose.ts';

const VERSIONS = 10_000;
const [FIRST_SIZE, LAST_SIZE] = [5000, 15_000];

/** Every version has one new line, which replaces another unless the file is due to grow. */
function drafts(): string[] {
  const prose = new Prose(2);
  const lines: string[] = [];
  return Array.from({ length: VERSIONS }, (_, i) => {
    const isShort = (): boolean => lines.join('\n').length < FIRST_SIZE + ((LAST_SIZE - FIRST_SIZE) * i) / VERSIONS;
    if (!isShort()) lines[prose.below(lines.length)] = prose.line();
    while (isShort()) lines.push(prose.line());
    return `${lines.join('\n')}\n`;
  });
}

function diskUseOf(folder: string): number {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.reduce((sum, name) => sum + 512 * fs.statSync(path.join(folder, name)).blocks, 0);
}

/** fast-import, told to keep nothing packed, leaves the loose objects that a commit for each version would. */
function inGit(home: Home, contents: readonly string[]): number {
  const commits = contents.map(
    (content, i) =>
      `commit refs/heads/main\ncommitter Bench <bench@example.invalid> ${i} +0000\ndata 6\nChange\n` +
      `M 644 inline note.md\ndata ${content.length}\n${content}\n`,
  );
  home.git(home.root, 'init', '--quiet', '--bare', 'git');
  const repository = path.join(home.root, 'git');
  const options = { cwd: repository, input: commits.join(''), env: { PATH: process.env.PATH, ...home.env } };
  execFileSync('git', ['-c', `fastimport.unpackLimit=${4 * VERSIONS}`, 'fast-import', '--quiet'], options);
  return diskUseOf(repository);
}

/** Through the engine's own storing and indexing. A watcher would leave the same rows, and take minutes over it. */
function store(home: Home, contents: readonly string[]): void {
  fs.mkdirSync(home.data, { recursive: true });
  const history = new History(home.data);
  const file = path.join(home.project('notes').memory, 'note.md');
  const constant = { path: file, realPath: file, signature: '', inode: 1, mode: 0o644, byClaude: true };
  history.transaction(() => {
    for (const content of contents) {
      const at = Date.now();
      const capture = { ...constant, bytes: Buffer.from(content), seenAt: at, changedAt: at, modifiedAt: at };
      for (const { id } of record(history, capture, 'auto-memory', () => ({ name: 'note.md', project: null })))
        history.versions.setVerdict(id, 'edit');
    }
  });
  history.search.catchUp();
  history.search.words.catchUp(Infinity);
  history.close();
}

export function storage(bench: Bench): Row[] {
  const [home, contents] = [bench.emptyHome(), drafts()];
  store(home, contents);
  const bytes = diskUseOf(home.data);
  return [
    {
      what: '10,000 versions of a growing 10 KB file, index included',
      target: '55 MB',
      figure: megabytes(bytes, 1),
      baseline: `git before \`gc\`: ${megabytes(inGit(home, contents))}`,
      met: bytes <= 55e6,
    },
  ];
}
