/** A repository's remotes, read from its settings: starting git for every project would be slow. */
import path from 'node:path';
import { readText } from '../../system/files.ts';
import { gitFolderOf } from '../project-key.ts';

const LARGEST_CONFIG = 2 ** 20;

/** `host/owner/name`, the same over SSH and HTTPS. A user, a password, a port and a query are dropped. */
export function plainRemote(url: string): string {
  const hasScheme = url.includes('://');
  const address = url
    .replace(/^[\w+.:-]*:\/\//, '')
    .replace(hasScheme ? /^.*@/ : /^[^/]*@/, '')
    .replace(/[?#].*/, '')
    .replace(hasScheme ? /^([^/:]+):\d*\// : /^([^/:]+):\/?/, '$1/');
  return address.replace(/(?:\.git)?\/?$/, '').toLowerCase();
}

/** `origin` comes first. `folder` is a checkout or a bare repository. */
export function remotesOf(folder: string): string[] {
  const isBare = readText(path.join(folder, 'HEAD'), LARGEST_CONFIG)?.startsWith('ref: ');
  const gitFolder = gitFolderOf(folder) ?? (isBare ? folder : null);
  const config = gitFolder && readText(path.join(gitFolder, 'config'), LARGEST_CONFIG);
  const remotes: string[] = [];
  let section = '';
  for (const line of config?.split('\n').map((each) => each.trim()) ?? []) {
    if (line.startsWith('[')) section = line;
    const url = /^url\s*=\s*"?([^\s";]+)/i.exec(line)?.[1];
    if (!url || !/^\[remote\s/i.test(section)) continue;
    if (section.includes('"origin"')) remotes.unshift(plainRemote(url));
    else remotes.push(plainRemote(url));
  }
  return [...new Set(remotes)];
}
