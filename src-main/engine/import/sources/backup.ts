/** One computer's folder of a backup: a manifest, and the snapshot that it names. */
import path from 'node:path';
import type { Computer } from '../../../../src-shared/domain/backup.ts';
import { decode } from '../../../../src-shared/text/encoding.ts';
import { ForeignDatabase } from '../../../history/foreign-database.ts';
import { damaged, ForeignFault, newerFormat } from '../../../history/foreign-faults.ts';
import { FORMAT } from '../../../history/schema.ts';
import { readRegular, readText } from '../../../system/files.ts';
import { asObject, asText, parseObject } from '../../../system/json.ts';
import type { Work } from '../../../system/slices.ts';
import { BACKUP_FORMAT, checksumOf, MANIFEST_FILE, manifestSchema, matchesChecksum } from '../../backup/manifest.ts';
import type { Manifest } from '../../backup/manifest.ts';
import type { ForeignHistory } from '../foreign-history.ts';
import { idFromFirstVersion } from './contents.ts';
import type { Report } from './contents.ts';
import { checkDatabase } from './database.ts';
import { checked, parseJson } from './fields.ts';
import type { Source } from './refusals.ts';
import { filledFileIn } from './source-files.ts';

const LONGEST_NAME = 100;
/** The checksum's share of the whole check. */
const CHECKSUM_SHARE = 0.1;

/** Even a manifest that will be refused may say whose it is. */
export function claimedComputer(folder: string): Computer {
  const manifest = parseObject(readText(path.join(folder, MANIFEST_FILE)));
  const computer = asObject(manifest?.computer);
  return {
    id: asText(computer?.id) ?? path.basename(folder),
    name: asText(computer?.name)?.slice(0, LONGEST_NAME) ?? null,
    savedAt: asText(manifest?.savedAt),
  };
}

function manifestIn(folder: string): Manifest {
  const reading = readRegular(filledFileIn(folder, MANIFEST_FILE).file);
  if (reading.state === 'missing') throw new ForeignFault('incomplete', `“${MANIFEST_FILE}” is missing`);
  if (reading.state === 'unreadable')
    throw new ForeignFault('unreadable', `“${MANIFEST_FILE}” cannot be read: ${reading.cause}`);
  const json = parseJson(decode(reading.bytes).text);
  // A newer manifest may have any shape.
  const { format, historyFormat } = asObject(json) ?? {};
  if (typeof format === 'number' && format > BACKUP_FORMAT) throw newerFormat(format, BACKUP_FORMAT);
  if (typeof historyFormat === 'number' && historyFormat > FORMAT) throw newerFormat(historyFormat, FORMAT);
  const manifest = checked(manifestSchema, json, MANIFEST_FILE);
  if (!matchesChecksum(asObject(json))) throw damaged(`“${MANIFEST_FILE}” does not match its checksum`);
  return manifest;
}

export function* openBackup(source: Source, folder: string, report: Report): Work<ForeignHistory> {
  const { computer, savedAt, places, history } = manifestIn(folder);
  const { file, size } = filledFileIn(folder, history.file);
  if (size < history.bytes)
    throw new ForeignFault('incomplete', `“${history.file}” is cut short (${size} of ${history.bytes} bytes)`);
  const onRead = (bytes: number): void => report((CHECKSUM_SHARE * bytes) / size);
  if (size > history.bytes || (yield* checksumOf(file, onRead)) !== history.checksum)
    throw damaged(`“${history.file}” does not match its checksum`);

  const db = new ForeignDatabase(file, { isSnapshot: true });
  try {
    const onChecked: Report = (share) => report(CHECKSUM_SHARE + (1 - CHECKSUM_SHARE) * share);
    const { first, reader } = yield* checkDatabase(source, db, onChecked);
    const name = computer.name?.slice(0, LONGEST_NAME) ?? null;
    const origin = idFromFirstVersion(first);
    return { kind: 'backup', computer: { id: computer.id, name, savedAt }, origin, places, ...reader };
  } catch (error) {
    db.close();
    throw error;
  }
}
