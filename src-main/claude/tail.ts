/** Reading part of a file that only grows, and may be gigabytes long. */
import fs from 'node:fs';

const LINE_FEED = 0x0a;

export interface Stretch {
  /** Whole lines only. */
  readonly bytes: Buffer;
  /** Where the next read starts. */
  readonly end: number;
}

/** At most `limit` bytes from `start`; empty if the file cannot be read. Many reads in a row can share one `room`. */
export function readStretch(file: string, start: number, limit: number, room?: Buffer): Stretch {
  let fd: number | undefined;
  try {
    fd = fs.openSync(file, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
    const size = Math.max(0, Math.min(limit, fs.fstatSync(fd).size - start));
    const buffer = room?.subarray(0, size) ?? Buffer.allocUnsafe(size);
    const read = buffer.subarray(0, fs.readSync(fd, buffer, 0, buffer.length, start));
    const whole = read.lastIndexOf(LINE_FEED) + 1;
    // A line longer than the limit is passed over, or it would block the rest for ever.
    return { bytes: read.subarray(0, whole), end: start + (whole === 0 && read.length === limit ? limit : whole) };
  } catch {
    return { bytes: Buffer.alloc(0), end: start };
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
}

/** The lines that hold `needle`, without decoding the others. */
export function* linesWith(bytes: Buffer, needle: string): Generator<string> {
  for (let at = bytes.indexOf(needle); at >= 0;) {
    const end = bytes.indexOf(LINE_FEED, at);
    yield bytes.toString('utf8', bytes.lastIndexOf(LINE_FEED, at) + 1, end);
    at = bytes.indexOf(needle, end);
  }
}
