/** The history's format. docs/format.md says what each table holds. */
import { UNITE_DRIVE_LETTERS } from './drive-letters.ts';

export const HISTORY_FILE = 'history.db';

/**
 * Fills in format 2's columns for the rows that format 1 wrote, and leaves other rows alone. Each place is the version's
 * time, or just after the place before it if that is later.
 */
export const CONVERT_FORMAT_1_ROWS = `
  UPDATE versions SET place = old.place,
    origin = iif(verdict IN ('first', 'own'), verdict, 'change'),
    verdict = iif(verdict IN ('first', 'own'), 'edit', verdict)
  FROM (SELECT id, id + max(at - id) OVER (ORDER BY id) AS place FROM versions WHERE place = 0 AND source = 'watched') old
  WHERE versions.id = old.id`;

/** Lets one connection read a file of format 1 that cannot be migrated just now. There, ids give the order. */
export const FORMAT_1_AS_2 = `
  CREATE TEMP VIEW versions AS
  SELECT id, file_id, sha256, at, changed_at, modified_at, fingerprint, added, removed, gist, by_claude, author,
    operation_id, redacted, id AS place, 'watched' AS source, 1 AS exact,
    iif(verdict IN ('first', 'own'), verdict, 'change') AS origin,
    iif(verdict IN ('first', 'own'), 'edit', verdict) AS verdict
  FROM main.versions`;

/** Part of format 3. Words arrive without accents, and the marks that are left are letters, as in Hindi. */
export const WORD_TOKENIZER = "porter unicode61 remove_diacritics 0 categories 'L* N* M* Co'";
export const FIRST_FORMAT_WITH_WORDS = 3;
export const FIRST_FORMAT_WITH_IMPORTS = 3;

/** Entry n takes a database from format n to n + 1; a released entry never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE blobs (
    sha256 TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    zstd BLOB NOT NULL
  );
  CREATE TABLE projects (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    product TEXT NOT NULL,
    folder TEXT
  );
  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    real_path TEXT NOT NULL,
    store TEXT NOT NULL,
    name TEXT NOT NULL,
    project_id INTEGER,
    latest_id INTEGER,
    sha256 TEXT,
    signature TEXT NOT NULL DEFAULT '',
    mode INTEGER,
    guarded INTEGER NOT NULL DEFAULT 0,
    watched INTEGER NOT NULL DEFAULT 1
  );
  CREATE INDEX files_by_real_path ON files (real_path);
  CREATE INDEX files_by_project ON files (project_id);
  CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file_id INTEGER NOT NULL,
    sha256 TEXT,
    at INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    modified_at INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    added INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    gist TEXT NOT NULL,
    verdict TEXT,
    by_claude INTEGER NOT NULL,
    author TEXT,
    operation_id INTEGER,
    redacted INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX versions_by_blob ON versions (substr(sha256, 1, 8));
  CREATE INDEX versions_by_file ON versions (file_id);
  CREATE INDEX versions_by_time ON versions (at);
  CREATE INDEX versions_by_fingerprint ON versions (fingerprint, file_id);
  CREATE INDEX versions_unjudged ON versions (id) WHERE verdict IS NULL;
  CREATE INDEX versions_by_operation ON versions (operation_id) WHERE operation_id IS NOT NULL;
  CREATE TABLE incidents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    revision INTEGER NOT NULL,
    kind TEXT NOT NULL,
    level TEXT NOT NULL,
    rule TEXT NOT NULL,
    state TEXT NOT NULL,
    at INTEGER NOT NULL,
    closed_at INTEGER,
    suspects TEXT NOT NULL,
    details TEXT NOT NULL
  );
  CREATE INDEX incidents_by_revision ON incidents (revision);
  CREATE INDEX incidents_by_state ON incidents (state);
  CREATE TABLE losses (
    incident_id INTEGER NOT NULL,
    file_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    before_id INTEGER NOT NULL,
    after_id INTEGER NOT NULL,
    lost TEXT NOT NULL,
    lost_count INTEGER NOT NULL,
    returned TEXT NOT NULL,
    at INTEGER NOT NULL,
    folder TEXT NOT NULL,
    root TEXT
  );
  CREATE INDEX losses_by_incident ON losses (incident_id, at);
  CREATE INDEX losses_by_file ON losses (file_id);
  CREATE INDEX losses_by_version ON losses (after_id);
  CREATE TABLE operations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    finished_at INTEGER,
    last_version_id INTEGER,
    incident_id INTEGER,
    undoes INTEGER,
    redacted INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE steps (
    operation_id INTEGER NOT NULL,
    path TEXT NOT NULL,
    real_path TEXT NOT NULL,
    before_sha256 TEXT,
    after_sha256 TEXT,
    mode INTEGER,
    made_folder TEXT
  );
  CREATE INDEX steps_by_operation ON steps (operation_id);
  CREATE INDEX steps_by_path ON steps (real_path);
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started_at INTEGER NOT NULL,
    alive_at INTEGER NOT NULL
  );
  CREATE TABLE lines (
    id INTEGER PRIMARY KEY,
    file_id INTEGER NOT NULL,
    hash INTEGER NOT NULL,
    text TEXT NOT NULL,
    folded TEXT NOT NULL,
    arrived_id INTEGER NOT NULL,
    last_id INTEGER,
    left_id INTEGER,
    UNIQUE (file_id, hash)
  );
  CREATE VIRTUAL TABLE line_index USING fts5 (
    folded, content = lines, content_rowid = id, tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
  );
  CREATE TABLE unindexed (version_id INTEGER PRIMARY KEY);
  CREATE TABLE memos (
    topic TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (topic, key)
  ) WITHOUT ROWID;
  `,
  `
  ALTER TABLE versions ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE versions ADD COLUMN source TEXT NOT NULL DEFAULT 'watched';
  ALTER TABLE versions ADD COLUMN exact INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE versions ADD COLUMN origin TEXT NOT NULL DEFAULT 'change';
  ${CONVERT_FORMAT_1_ROWS};
  CREATE INDEX versions_in_order ON versions (place, at);
  CREATE INDEX versions_of_file ON versions (file_id, place, at);
  DROP INDEX versions_by_file;
  ${UNITE_DRIVE_LETTERS};
  `,
  `
  CREATE VIRTUAL TABLE word_index USING fts5 (
    words, content = '', contentless_delete = 1, tokenize = "${WORD_TOKENIZER}", detail = none
  );
  CREATE TABLE word_backlog (line_id INTEGER PRIMARY KEY);
  INSERT INTO word_backlog SELECT id FROM lines ORDER BY id;
  CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    computer TEXT NOT NULL,
    old_path TEXT NOT NULL,
    old_store TEXT NOT NULL,
    project TEXT,
    mode INTEGER,
    file_id INTEGER NOT NULL,
    last_id INTEGER,
    UNIQUE (computer, old_path)
  );
  CREATE INDEX imports_by_file ON imports (file_id);
  CREATE TABLE imported_versions (version_id INTEGER NOT NULL, import_id INTEGER NOT NULL, UNIQUE (version_id, import_id));
  CREATE TABLE brought (
    import_id INTEGER NOT NULL,
    operation_id INTEGER NOT NULL,
    version_id INTEGER NOT NULL,
    UNIQUE (import_id, operation_id)
  );
  `,
];

export const FORMAT = MIGRATIONS.length;
