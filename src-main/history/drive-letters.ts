/** Format 1 stored a Windows path as Claude Code spelt it, so one file could have a history under `c:` and one under `C:`. */

const SMALL_LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

function hasSmallDrive(column: string): string {
  return `${column} GLOB '[a-z]:\\*'`;
}

/** The column's path, with a capital drive letter. */
function respelt(column: string): string {
  return `iif(${hasSmallDrive(column)}, upper(substr(${column}, 1, 1)) || substr(${column}, 2), ${column})`;
}

function respell(table: string, column: string): string {
  return `UPDATE ${table} SET ${column} = ${respelt(column)} WHERE ${hasSmallDrive(column)}`;
}

function respellInMemos(letter: string): string {
  const [small, capital] = [letter, letter.toUpperCase()].map((each) => `'"${each}:\\\\'`);
  return `UPDATE memos SET value = replace(value, ${small}, ${capital}) WHERE instr(value, ${small})`;
}

/** Each file with the row that stands for both its spellings, which is the older, and with the newer of their heads. */
export const UNITED_FILES = `(SELECT id, min(id) OVER twins AS kept, max(latest_id) OVER twins AS head,
    max(guarded) OVER twins AS guarded, max(watched) OVER twins AS watched
  FROM files WINDOW twins AS (PARTITION BY ${respelt('path')}))`;

const SECOND_FILES = `(SELECT id, kept FROM ${UNITED_FILES} WHERE id <> kept)`;
const SECOND_PROJECTS = `(SELECT * FROM (SELECT id, min(id) OVER (PARTITION BY ${respelt('key')}) AS kept FROM projects)
  WHERE id <> kept)`;

const HAS_TWINS = `EXISTS ${SECOND_FILES}`;
const IS_BY_FILE_ID = "topic IN ('links', 'out-of-sight', 'earlier-real-files')";

/** The search index follows each file's lines from version to version, so it is made again. */
const DROP_SEARCH_INDEX = `
  INSERT INTO line_index (line_index) SELECT 'delete-all' WHERE ${HAS_TWINS};
  DELETE FROM lines WHERE ${HAS_TWINS};
  DELETE FROM unindexed WHERE ${HAS_TWINS};
  DELETE FROM memos WHERE topic = 'search' AND ${HAS_TWINS}`;

const UNITE_FILES = `
  UPDATE versions SET file_id = second.kept FROM ${SECOND_FILES} second WHERE file_id = second.id;
  UPDATE losses SET file_id = second.kept FROM ${SECOND_FILES} second WHERE file_id = second.id;
  UPDATE OR IGNORE memos SET key = second.kept FROM ${SECOND_FILES} second
    WHERE ${IS_BY_FILE_ID} AND key = CAST(second.id AS TEXT);
  DELETE FROM memos WHERE ${IS_BY_FILE_ID} AND key IN (SELECT CAST(id AS TEXT) FROM ${SECOND_FILES});
  UPDATE files SET latest_id = united.head, sha256 = (SELECT sha256 FROM versions WHERE id = united.head),
      guarded = united.guarded, watched = united.watched, signature = ''
    FROM ${UNITED_FILES} united WHERE files.id = united.kept AND united.id <> united.kept;
  DELETE FROM files WHERE id IN (SELECT id FROM ${SECOND_FILES})`;

const UNITE_PROJECTS = `
  UPDATE files SET project_id = second.kept FROM ${SECOND_PROJECTS} second WHERE project_id = second.id;
  DELETE FROM projects WHERE id IN (SELECT id FROM ${SECOND_PROJECTS})`;

/** Where a fact is known under both spellings, that under the capital stays. */
const UNITE_MEMOS = `
  UPDATE OR IGNORE memos SET key = ${respelt('key')} WHERE ${hasSmallDrive('key')};
  DELETE FROM memos WHERE ${hasSmallDrive('key')}`;

/** Every version stays, with its id. It changes nothing in a history that has no small drive letter. */
export const UNITE_DRIVE_LETTERS = [
  DROP_SEARCH_INDEX,
  UNITE_FILES,
  UNITE_PROJECTS,
  UNITE_MEMOS,
  ...SMALL_LETTERS.map(respellInMemos),
  ...['path', 'real_path'].map((column) => respell('files', column)),
  ...['key', 'folder'].map((column) => respell('projects', column)),
  ...['folder', 'root'].map((column) => respell('losses', column)),
  ...['path', 'real_path', 'made_folder'].map((column) => respell('steps', column)),
].join(';\n');
