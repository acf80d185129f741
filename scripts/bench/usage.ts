/** What a process and all its descendants cost, as Linux counts it. */
import fs from 'node:fs';
import { namesIn } from '../../src-main/system/files.ts';

function readProc(file: string): string {
  try {
    return fs.readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function familyOf(pid: number): number[] {
  const parents = namesIn('/proc')
    .filter(Number)
    .map((each) => [Number(each), Number(/^PPid:\s*(\d+)/m.exec(readProc(`${each}/status`))?.[1])] as const);
  const family = (root: number): number[] => [
    root,
    ...parents.flatMap(([child, parent]) => (parent === root ? family(child) : [])),
  ];
  return family(pid);
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Proportional set size: a page that several processes share is divided among them. */
export function memoryOf(pid: number): number {
  return bytesCountedAs('Pss', pid);
}

/** What it has written to and shares with no other process, and so what each further copy of it costs. */
export function privateMemoryOf(pid: number): number {
  return bytesCountedAs('Private_Dirty', pid);
}

function bytesCountedAs(field: string, pid: number): number {
  const line = new RegExp(`^${field}:\\s*(\\d+)`, 'm');
  return sum(familyOf(pid).map((each) => 1024 * Number(line.exec(readProc(`${each}/smaps_rollup`))?.[1] ?? 0)));
}

/** User and system time. The kernel reports it in hundredths of a second. */
export function cpuMsOf(pid: number): number {
  const ticks = familyOf(pid).flatMap(
    (each) => readProc(`${each}/stat`).split(') ').at(-1)?.split(' ').slice(11, 13) ?? [],
  );
  return 10 * sum(ticks.map(Number));
}

/** The inodes of all that a process watches with inotify. */
export function watchedInodesOf(pid: number): Set<number> {
  const listing = namesIn(`/proc/${pid}/fdinfo`)
    .map((fd) => readProc(`${pid}/fdinfo/${fd}`))
    .join('');
  return new Set(
    Array.from(listing.matchAll(/^inotify wd:\w+ ino:(\w+)/gm), ([, inode]) => Number.parseInt(inode, 16)),
  );
}

/** The most that one process has had resident so far. */
export function peakMemoryOf(pid: number): number {
  return 1024 * Number(/^VmHWM:\s*(\d+)/m.exec(readProc(`${pid}/status`))?.[1] ?? 0);
}
