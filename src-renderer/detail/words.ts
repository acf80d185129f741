import type { OperationSummary } from '../../src-shared/api/views.ts';
import type { Suspect, Version } from '../../src-shared/domain/model.ts';
import { KIND_NAMES } from '../../src-shared/wording/incidents.ts';
import { count, fileTitle, suspectName } from '../../src-shared/wording/phrases.ts';

const BY: Readonly<Record<Suspect['certainty'], string>> = {
  known: 'by',
  likely: 'probably by',
  possible: 'perhaps by',
};

export function byline(author: Suspect): string {
  return `${BY[author.certainty]} ${suspectName(author)}`;
}

/** “Written by …”, or “Probably written by …”. */
export function creditFor(deed: 'Written' | 'Edited', author: Suspect): string {
  const hedge = { known: null, likely: 'Probably', possible: 'Perhaps' }[author.certainty];
  return `${hedge ? `${hedge} ${deed.toLowerCase()}` : deed} by ${suspectName(author)}`;
}

/** How a version came about; null for an ordinary edit. */
export function originOf({ verdict, sha256, exact }: Version): string | null {
  if (sha256 === null && !exact) return 'Found missing';
  switch (verdict) {
    case null:
    case 'edit':
      return sha256 === null ? 'Removed' : null;
    case 'first':
      return 'First seen';
    case 'own':
      return 'Written by Stillkept';
    case 'git':
      return 'Changed by git';
    default:
      return KIND_NAMES[verdict];
  }
}

export function originAndAuthorOf(version: Version): string {
  const { author, loadedOnly } = version;
  const origin = originOf(version) ?? (loadedOnly ? 'As a session loaded it' : null);
  if (!author) return origin ?? 'Edited';
  if (!origin) return creditFor('Edited', author);
  return `${origin}${author.certainty === 'known' ? '' : ','} ${byline(author)}`;
}

export const SOURCE_MARKS: Readonly<Record<Version['source'], string | null>> = {
  watched: null,
  transcript: 'Rebuilt',
  import: 'From another computer',
};

/** Null for a version that was seen on this computer's disk. */
export function sourceMark({ source, exact, sha256 }: Version): string | null {
  const mark = SOURCE_MARKS[source];
  return mark === null || exact || sha256 === null ? mark : `${mark}, not exact`;
}

export function filesOf({ files, paths }: OperationSummary): string {
  const [first] = files;
  return first && paths.length === 1 ? fileTitle(first) : count(paths.length, 'file');
}
