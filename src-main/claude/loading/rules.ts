/** Rule files: finding them, and the `paths:` that put one off until later. */
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { isFolder, realPathOf } from '../../system/files.ts';
import { asObject } from '../../system/json.ts';
import { inTime, splitFrontmatter } from './markdown.ts';

export const MOST_RULE_ENTRIES = 10_000;

/** In the order of the disk, which Claude Code keeps and `readdir` does not. */
export function entriesOf(folder: string, most: number): fs.Dirent[] {
  const entries: fs.Dirent[] = [];
  let open: fs.Dir | undefined;
  try {
    open = fs.opendirSync(folder);
    while (entries.length < most) {
      const entry = open.readSync();
      if (!entry) break;
      entries.push(entry);
    }
  } catch {
    // A folder that cannot be listed gives Claude nothing either.
  } finally {
    open?.closeSync();
  }
  return entries;
}

export interface Walk {
  readonly files: string[];
  /** How many entries were looked at. The walk may be incomplete if that is as many as were allowed. */
  readonly entries: number;
}

/** Every file in a folder, at any depth, through links. Each real folder is entered once. */
export function walkFolder(top: string, mostEntries: number): Walk {
  const files: string[] = [];
  const visited = new Set<string>();
  let seen = 0;
  const visit = (folder: string): void => {
    const real = realPathOf(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const entries = entriesOf(folder, mostEntries - seen);
    seen += entries.length;
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      if (isFolder(file)) visit(file);
      else files.push(file);
    }
  };
  if (isFolder(top)) visit(top);
  return { files, entries: seen };
}

export function filesUnder(folder: string): string[] {
  return walkFolder(folder, MOST_RULE_ENTRIES).files;
}

function fieldsOf(frontmatter: string): unknown {
  const read = (yaml: string): unknown => inTime((): unknown => parse(yaml, { logLevel: 'error', uniqueKeys: false }));
  // A bare glob such as **/*.ts is not YAML, so Claude Code tries again with such values in quotes.
  const quoted = (_: string, key: string, value: string): string => key + JSON.stringify(value);
  return read(frontmatter) ?? read(frontmatter.replace(/^([\w-]+: +)(?=[^\s"'])(.*[{}[\]*&#!|>%@`].*)$/gm, quoted));
}

/** Null if the rule loads at the start. */
export function pathsOf(text: string): string[] | null {
  const { frontmatter } = splitFrontmatter(text);
  if (!frontmatter?.includes('paths')) return null;
  const patterns = [asObject(fieldsOf(frontmatter))?.paths]
    .flat()
    .flatMap((each) => (typeof each === 'string' ? (each.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []) : []))
    .map((pattern) => pattern.trim())
    .filter(Boolean);
  return patterns.every((pattern) => /^(?:\*\*)?(?:\/\*\*)?$/.test(pattern)) ? null : patterns;
}
