/** Rule files: finding them, and the `paths:` that put one off until later. */
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { asObject, isFolder, realPathOf } from '../../system/files.ts';
import { inTime, splitFrontmatter } from './markdown.ts';

const MOST_ENTRIES = 10_000;

/** In the order of the disk, which Claude Code keeps and `readdir` does not. */
export function entriesOf(folder: string, most: number): fs.Dirent[] {
  const entries: fs.Dirent[] = [];
  let open: fs.Dir | undefined;
  try {
    open = fs.opendirSync(folder);
    for (let entry; entries.length < most && (entry = open.readSync());) entries.push(entry);
  } catch {
    // A folder that cannot be listed gives Claude nothing either.
  } finally {
    open?.closeSync();
  }
  return entries;
}

/** Every file in a rules folder, at any depth, through links. */
export function filesUnder(rules: string): string[] {
  const files: string[] = [];
  const visited = new Set<string>();
  let left = MOST_ENTRIES;
  const visit = (folder: string): void => {
    const real = realPathOf(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const entries = entriesOf(folder, left);
    left -= entries.length;
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      if (isFolder(file)) visit(file);
      else files.push(file);
    }
  };
  if (isFolder(rules)) visit(rules);
  return files;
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
