// The usual home-made guard: commit a folder once it has been quiet for two seconds.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const [file, repository] = process.argv.slice(2);
const [folder, name] = [path.dirname(file), path.basename(file)];
const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid'];
const git = (...args) =>
  execFileSync('git', [...identity, `--git-dir=${repository}`, '--work-tree=.', ...args], { cwd: folder });

function commit() {
  git('add', '--all');
  git('commit', '--quiet', '--allow-empty', '--message=Change');
  console.log(JSON.stringify({ event: 'commit' }));
  const sha256 = createHash('sha256')
    .update(git('show', `HEAD:${name}`))
    .digest('hex');
  console.log(JSON.stringify({ event: 'version', sha256 }));
}

let timer;
git('init', '--quiet');
fs.watch(folder, () => {
  clearTimeout(timer);
  timer = setTimeout(commit, 2000);
});
console.log(JSON.stringify({ event: 'ready' }));
