/** An export's manifest can list a million versions, so it is never parsed whole: each entry is found, and read alone. */
import fs from 'node:fs';
import { decode } from '../../../../src-shared/text/encoding.ts';
import { damaged, ForeignFault } from '../../../history/foreign-faults.ts';
import { LARGEST_FILE } from '../../../system/files.ts';
import type { Work } from '../../../system/slices.ts';
import { EXPORT_MANIFEST } from '../../export.ts';
import { parseJson } from './fields.ts';
import { chunksOf } from './source-files.ts';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');
const SPACE = 0x20;
const LIST_KEY = '"versions":';
const LONGEST_ENTRY = 2 ** 20;

export class ExportManifest {
  readonly #fd: number;
  /** Where each entry starts, and where the last one ends: just after a bracket or a comma. */
  readonly #bounds: number[] = [];
  #isOpen = true;

  constructor(file: string) {
    this.#fd = fs.openSync(file, 'r');
  }

  get length(): number {
    return Math.max(0, this.#bounds.length - 1);
  }

  /** Finds the entries, and gives the rest of the manifest, with an empty `versions`. */
  *scan(): Work<unknown> {
    const rest = Buffer.alloc(LARGEST_FILE);
    let restLength = 0;
    let position = 0;
    let depth = 0;
    let inString = false;
    let isEscaped = false;
    let inList = false;
    let hasEntry = false;
    const restEndsWith = (text: string): boolean =>
      rest.toString('latin1', Math.max(0, restLength - text.length), restLength) === text;
    for (const chunk of chunksOf(this.#fd)) {
      for (const byte of chunk) {
        position++;
        let opensList = false;
        if (inString) {
          inString = isEscaped || byte !== QUOTE;
          isEscaped = !isEscaped && byte === BACKSLASH;
        } else if (byte <= SPACE) continue;
        else if (byte === QUOTE) inString = true;
        else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
          depth++;
          opensList = depth === 2 && byte === OPEN_LIST && this.#bounds.length === 0 && restEndsWith(LIST_KEY);
        } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
        else if (byte === COMMA && inList && depth === 2) this.#bounds.push(position);

        if (inList && depth < 2) {
          inList = false;
          if (hasEntry) this.#bounds.push(position);
        }
        if (inList) hasEntry = true;
        else if (restLength < rest.length) rest[restLength++] = byte;
        else throw damaged(`${EXPORT_MANIFEST} cannot be read`);
        if (opensList) {
          inList = true;
          this.#bounds.push(position);
        }
      }
      yield;
    }
    if (depth > 0 || inString) throw new ForeignFault('incomplete', `${EXPORT_MANIFEST} is cut short`);
    return parseJson(decode(rest.subarray(0, restLength)).text);
  }

  entry(index: number): unknown {
    const start = this.#bounds[index] ?? 0;
    const length = (this.#bounds[index + 1] ?? 0) - start - 1;
    if (length > LONGEST_ENTRY) return undefined;
    const bytes = Buffer.allocUnsafe(length);
    return parseJson(bytes.toString('utf8', 0, fs.readSync(this.#fd, bytes, 0, length, start)));
  }

  close(): void {
    if (this.#isOpen) fs.closeSync(this.#fd);
    this.#isOpen = false;
  }
}
