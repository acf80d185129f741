/** Incidents and the losses that they are made of. Each change raises `revision`, by which other processes see it. */

import { isSameWriter, STANDING_KINDS } from '../../src-shared/domain/model.ts';
import type {
  Id,
  Incident,
  IncidentDetails,
  IncidentKind,
  MemoryFile,
  Suspect,
} from '../../src-shared/domain/model.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { placesBack } from '../../src-shared/text/repeats.ts';
import { Refusal } from '../system/refusal.ts';
import { iso } from './database.ts';
import type { Database, Value } from './database.ts';
import type { Docs } from './docs.ts';
import { publicFile } from './files.ts';
import type { Files } from './files.ts';

/** An incident quotes this many lines of a file at most. A repair works from the versions, so it has no such limit. */
const MOST_QUOTED_LINES = 5000;
const LONGEST_QUOTE = 20_000;

export interface Loss {
  readonly fileId: Id;
  readonly kind: IncidentKind;
  readonly before: Id;
  readonly after: Id;
  /** The first of `lostCount`. */
  readonly lost: readonly Line[];
  readonly lostCount: number;
  readonly returned: readonly Line[];
}

/** Where and when a loss happened, by which the losses of one cause are grouped. */
export interface LossSite {
  readonly at: number;
  readonly folder: string;
  /** Deletions group under the whole root. */
  readonly root: string | null;
}

export type Heading = Pick<Incident, 'kind' | 'level' | 'rule' | 'suspects' | 'details'>;
export type Mention = Pick<Incident, 'id' | 'kind' | 'level' | 'rule'>;

type Row = Pick<Incident, 'id' | 'kind' | 'level' | 'rule' | 'state'> & {
  at: number;
  closed_at: number | null;
  suspects: string;
  details: string;
};

const NEXT_REVISION = '(SELECT coalesce(max(revision), 0) + 1 FROM incidents)';
const STANDING = `(${STANDING_KINDS.map((kind) => `'${kind}'`).join(', ')})`;

export class Incidents {
  readonly #db: Database;
  readonly #files: Files;
  readonly #docs: Docs;

  constructor(db: Database, files: Files, docs: Docs) {
    this.#db = db;
    this.#files = files;
    this.#docs = docs;
  }

  get revision(): number {
    return this.#db.number('SELECT max(revision) FROM incidents');
  }

  open({ kind, level, rule, suspects, details }: Heading, at: number): Id {
    return this.#db.run(
      `INSERT INTO incidents (revision, kind, level, rule, state, at, suspects, details)
        VALUES (${NEXT_REVISION}, ?, ?, ?, 'open', ?, ?, ?)`,
      kind,
      level,
      rule,
      Math.floor(at),
      JSON.stringify(suspects),
      JSON.stringify(details),
    );
  }

  amend(id: Id, { kind, level, rule, suspects, details }: Heading): void {
    const values = [kind, level, rule, JSON.stringify(suspects), JSON.stringify(details)];
    this.#update(id, 'kind = ?, level = ?, rule = ?, suspects = ?, details = ?', ...values);
  }

  close(id: Id, state: 'resolved' | 'dismissed', at: number, details: IncidentDetails = {}): void {
    // The watcher may store a repair's version after its undo, and the undo's own version repairs nothing.
    const undoneBy = this.#db.number("SELECT details ->> 'undoneBy' FROM incidents WHERE id = ?", id);
    if (details.repairedBy !== undefined && details.repairedBy <= undoneBy) return;
    const assignments = 'state = ?, closed_at = ?, details = json_patch(details, ?)';
    this.#update(id, assignments, state, Math.floor(at), JSON.stringify(details));
  }

  /** After its repair was undone. One that was dismissed stays so, and the guard does not take it up again. */
  reopen(id: Id, undoneBy: Id): void {
    const { state, details } = this.get(id);
    if (state === 'dismissed') return;
    const patch = { undoneBy, repairedBy: null, ...(details.guard === 'healing' && { guard: null }) };
    this.#update(id, "state = 'open', closed_at = NULL, details = json_patch(details, ?)", JSON.stringify(patch));
  }

  addSuspect(id: Id, suspect: Suspect): void {
    const suspects = JSON.parse(
      this.#db.get<Row>('SELECT * FROM incidents WHERE id = ?', id)?.suspects ?? '[]',
    ) as Suspect[];
    if (suspects.some((other) => isSameWriter(other, suspect))) return;
    this.#update(id, 'suspects = ?', JSON.stringify([...suspects, suspect]));
  }

  clearLosses(id: Id): void {
    this.#db.run('DELETE FROM losses WHERE incident_id = ?', id);
  }

  /** For one whose file was forgotten. Its bare row stays, since `revision` must never go back. */
  dropIfEmpty(id: Id): void {
    const isEmpty = !this.#db.number('SELECT 1 FROM losses WHERE incident_id = ?', id);
    this.#update(
      id,
      isEmpty ? "state = 'dismissed', suspects = '[]', details = '{\"forgotten\":true}'" : 'state = state',
    );
  }

  annotate(id: Id, details: IncidentDetails): void {
    this.#update(id, 'details = json_patch(details, ?)', JSON.stringify(details));
  }

  addLoss(
    id: Id,
    { fileId, kind, before, after, lost, lostCount, returned }: Loss,
    { at, folder, root }: LossSite,
  ): void {
    const quote = (lines: readonly Line[]): string => JSON.stringify(lines.slice(0, MOST_QUOTED_LINES));
    const values = [id, fileId, kind, before, after, quote(lost), lostCount, quote(returned), at, folder, root];
    this.#db.run('INSERT INTO losses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values);
    this.#update(id, 'state = state');
  }

  /** For the loss that `after` caused, once a later version from before it is known. */
  reviseLoss(id: Id, { before, after, lost }: Pick<Loss, 'before' | 'after' | 'lost'>): void {
    const sql = 'UPDATE losses SET before_id = ?, lost = ?, lost_count = ? WHERE incident_id = ? AND after_id = ?';
    this.#db.run(sql, before, JSON.stringify(lost.slice(0, MOST_QUOTED_LINES)), lost.length, id, after);
    this.#update(id, 'state = state');
  }

  /** Open incidents with a loss within `span` of this one, in its folder or under its root; alerts first. */
  openNear({ at, folder, root }: LossSite, span: number): Mention[] {
    return this.#db.all<Mention>(
      `SELECT id, kind, level, rule FROM incidents i WHERE state = 'open' AND kind NOT IN ${STANDING} AND EXISTS (
        SELECT 1 FROM losses l WHERE l.incident_id = i.id AND l.at BETWEEN ? AND ? AND (l.folder = ? OR l.root = ?)
      ) ORDER BY level, id DESC`,
      at - span,
      at + span,
      folder,
      root,
    );
  }

  /** Oldest first. */
  losses(id: Id): Loss[] {
    return this.#lossesWhere('incident_id = ? ORDER BY after_id', id);
  }

  /** The one that a version caused. */
  lossBy(id: Id, version: Id): Loss | undefined {
    // The plus keeps SQLite from the incident's index, which would read all of its losses.
    return this.#lossesWhere('after_id = ? AND +incident_id = ?', version, id)[0];
  }

  get(id: Id): Incident {
    const [incident] = this.#where('id = ?', id);
    if (!incident) throw new Refusal(`There is no incident ${id}. “stillkept incidents” lists the open ones.`);
    return incident;
  }

  /** Newest first. */
  allOpen(): Incident[] {
    return this.#where("state = 'open' ORDER BY id DESC");
  }

  latestClosed(limit: number): Incident[] {
    return this.#where("state <> 'open' AND details ->> 'forgotten' IS NULL ORDER BY id DESC LIMIT ?", limit);
  }

  /** Those that are open, or were resolved at or after a time. */
  openOrResolvedSince(at: number): Incident[] {
    return this.#where("state = 'open' OR (state = 'resolved' AND closed_at >= ?)", Math.floor(at));
  }

  countOpen(): number {
    return this.#db.number("SELECT count(*) FROM incidents WHERE state = 'open'");
  }

  changedSince(revision: number): Incident[] {
    return this.#where('revision > ? ORDER BY revision', revision);
  }

  openOfKind(kind: IncidentKind): Incident[] {
    return this.#where("state = 'open' AND kind = ?", kind);
  }

  closedOfKind(kind: IncidentKind): Incident[] {
    return this.#where("state <> 'open' AND kind = ?", kind);
  }

  /** In any state. */
  openedAt(kind: IncidentKind, at: number): Incident[] {
    return this.#where('kind = ? AND at = ?', kind, Math.floor(at));
  }

  lastOpenedAt(kind: IncidentKind): number {
    return this.#db.number('SELECT max(at) FROM incidents WHERE kind = ?', kind);
  }

  openOnFile(file: Id): Mention[] {
    return this.#db.all<Mention>(
      `SELECT id, kind, level, rule FROM incidents WHERE state = 'open'
        AND id IN (SELECT incident_id FROM losses WHERE file_id = ?)`,
      file,
    );
  }

  /** Null is for the files of no project. */
  openInProject(project: Id | null): Mention[] {
    return this.#db.all<Mention>(
      `SELECT id, kind, level, rule FROM incidents i WHERE state = 'open' AND EXISTS (
        SELECT 1 FROM losses l CROSS JOIN files f ON f.id = l.file_id WHERE l.incident_id = i.id AND f.project_id IS ?
      )`,
      project,
    );
  }

  /** Those of any path that leads to this file, newest first. */
  onRealFile(kind: IncidentKind, realPath: string, limit = -1): Incident[] {
    return this.#where(
      `kind = ? AND id IN (SELECT incident_id FROM losses
        WHERE file_id IN (SELECT id FROM files WHERE real_path = ?)) ORDER BY id DESC LIMIT ?`,
      kind,
      realPath,
      limit,
    );
  }

  /** The incident that a version caused; a loss before a standing kind, and an alert before a notice. */
  causedBy(version: Id): (Mention & { state: Incident['state'] }) | undefined {
    return this.#db.get<Mention & Pick<Incident, 'state'>>(
      `SELECT i.id, i.kind, i.level, i.rule, i.state FROM losses l JOIN incidents i ON i.id = l.incident_id
        WHERE l.after_id = ? ORDER BY i.kind IN ${STANDING}, i.level LIMIT 1`,
      version,
    );
  }

  #lossesWhere(condition: string, ...values: Value[]): Loss[] {
    const sql = `SELECT file_id AS fileId, kind, before_id AS before, after_id AS after, lost, returned,
      lost_count AS lostCount FROM losses WHERE ${condition}`;
    return this.#db
      .all<Omit<Loss, 'lost' | 'returned'> & { lost: string; returned: string }>(sql, ...values)
      .map((row) => ({ ...row, lost: JSON.parse(row.lost) as Line[], returned: JSON.parse(row.returned) as Line[] }));
  }

  #placesOfLinesBack(file: MemoryFile, after: Id, lost: readonly Line[]): number[] {
    if (file.latest === after) return [];
    const hash = this.#db.get<{ sha256: string | null }>('SELECT sha256 FROM versions WHERE id = ?', after)?.sha256;
    return placesBack(lost, this.#docs.of(file.store, hash ?? null), this.#docs.of(file.store, file.sha256));
  }

  #update(id: Id, assignments: string, ...values: Value[]): void {
    this.#db.run(`UPDATE incidents SET revision = ${NEXT_REVISION}, ${assignments} WHERE id = ?`, ...values, id);
  }

  #where(condition: string, ...values: Value[]): Incident[] {
    const quote = (lines: readonly Line[]): string[] => lines.map((line) => line.text.slice(0, LONGEST_QUOTE));
    return this.#db.all<Row>(`SELECT * FROM incidents WHERE ${condition}`, ...values).map((row) => ({
      id: row.id,
      kind: row.kind,
      level: row.level,
      state: row.state,
      rule: row.rule,
      at: iso(row.at),
      closedAt: row.closed_at === null ? null : iso(row.closed_at),
      files: this.losses(row.id).map(({ fileId, before, after, lost, lostCount, returned }) => {
        const file = publicFile(this.#files.get(fileId));
        return {
          path: file.path,
          file,
          before,
          after,
          lostLines: quote(lost),
          lostCount,
          linesBack: this.#placesOfLinesBack(file, after, lost),
          returnedLines: quote(returned),
        };
      }),
      suspects: JSON.parse(row.suspects) as Suspect[],
      details: JSON.parse(row.details) as IncidentDetails,
    }));
  }
}
