/** Runs before each test file on Windows. A test that asks for git or a link where there is none is skipped at that point. */
import fs from 'node:fs';
import { Home } from './home.ts';
import { needs } from './lacks.ts';

const { symlinkSync } = fs;
fs.symlinkSync = (...args) => {
  needs('symbolic links');
  symlinkSync(...args);
};

const git = Reflect.get(Home.prototype, 'git');
Home.prototype.git = function (...args) {
  needs('git');
  return git.apply(this, args);
};
