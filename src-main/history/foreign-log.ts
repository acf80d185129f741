/** Looks into a write-ahead log without SQLite: https://sqlite.org/fileformat2.html#walformat */
import fs from 'node:fs';

const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const LITTLE_ENDIAN = 0x377f0682;
const BIG_ENDIAN = 0x377f0683;
const PAGE_SIZES = new Set(Array.from({ length: 8 }, (_, power) => 512 << power));

class Checksum {
  readonly #isLittleEndian: boolean;
  #first = 0;
  #second = 0;

  constructor(isLittleEndian: boolean) {
    this.#isLittleEndian = isLittleEndian;
  }

  add(bytes: Buffer): void {
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at < bytes.length; at += 8) {
      this.#first = (this.#first + words.getUint32(at, this.#isLittleEndian) + this.#second) >>> 0;
      this.#second = (this.#second + words.getUint32(at + 4, this.#isLittleEndian) + this.#first) >>> 0;
    }
  }

  isAt(bytes: Buffer, offset: number): boolean {
    return bytes.readUInt32BE(offset) === this.#first && bytes.readUInt32BE(offset + 4) === this.#second;
  }
}

/** Whether its first transaction is whole. If not, SQLite takes nothing from it. */
export function holdsCommit(log: string): boolean {
  const fd = fs.openSync(log, 'r');
  const fill = (buffer: Buffer): boolean => fs.readSync(fd, buffer) === buffer.length;
  try {
    const header = Buffer.alloc(HEADER_BYTES);
    if (!fill(header)) return false;
    const magic = header.readUInt32BE(0);
    const pageSize = header.readUInt32BE(8);
    if ((magic !== LITTLE_ENDIAN && magic !== BIG_ENDIAN) || !PAGE_SIZES.has(pageSize)) return false;
    const checksum = new Checksum(magic === LITTLE_ENDIAN);
    checksum.add(header.subarray(0, 24));
    if (!checksum.isAt(header, 24)) return false;
    const salt = header.subarray(16, 24);
    const frame = Buffer.alloc(FRAME_HEADER_BYTES + pageSize);
    while (fill(frame) && frame.readUInt32BE(0) !== 0 && frame.subarray(8, 16).equals(salt)) {
      checksum.add(frame.subarray(0, 8));
      checksum.add(frame.subarray(FRAME_HEADER_BYTES));
      if (!checksum.isAt(frame, 16)) return false;
      const isCommit = frame.readUInt32BE(4) !== 0;
      if (isCommit) return true;
    }
    return false;
  } finally {
    fs.closeSync(fd);
  }
}
