/** What a check reports, before it is given its names. */
import type { Finding, Offer } from '../../src-shared/api/doctor.ts';
import { FIX_LABELS } from '../../src-shared/api/fixes.ts';
import type { Fix } from '../../src-shared/api/fixes.ts';
import type { MemoryFile } from '../../src-shared/domain/model.ts';

export interface Fault extends Omit<Finding, 'title' | 'message' | 'name' | 'project' | 'offers'> {
  /** Where the check's own title, or the file's own name, does not fit. */
  readonly title?: string;
  readonly name?: string;
  readonly offers?: readonly Offer[];
  /** A kept file of the same project, where `path` is not one itself. */
  readonly near?: MemoryFile;
  /** The folder of the project in which it showed. */
  readonly root?: string;
}

export function offer(fix: Fix, file: MemoryFile): Offer {
  return { label: FIX_LABELS[fix], repair: { kind: 'fix', fix, file: file.id } };
}
