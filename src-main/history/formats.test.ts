/** What a release has stored must open in every later one. A new format gets a case here; none is ever changed. */
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { sha256 } from '../system/files.ts';
import { newHome } from '../testing/watching.ts';
import { MIGRATIONS } from './schema.ts';

test('no released migration has been edited', () => {
  const hashes = MIGRATIONS.map((sql) => sha256(Buffer.from(sql.replace(/\s+/g, ' '))).slice(0, 16));
  expect(hashes).toEqual(['5c7bd74ff33aa082', '4bd8907e41722344', '3286f213c7408509']);
});

test('a history and settings of format 1 open whole, and their incident can be recovered', async () => {
  const home = newHome();
  const texts = ['- Old.\n- Quote every price with VAT.\n', '- Old.\n'];
  home.write(home.shared, texts[1]);
  home.write(path.join(home.data, 'settings.json'), '{"format":1,"storageCapMb":50,"desktopQuietFromHour":22}');
  const db = new DatabaseSync(path.join(home.data, 'history.db'));
  db.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`);
  const run = (sql, ...values) => db.prepare(sql).run(...values);
  const hashes = texts.map((text) => sha256(Buffer.from(text)));
  for (const [i, text] of texts.entries()) {
    run('INSERT INTO blobs VALUES (?, ?, ?)', hashes[i], text.length, zstdCompressSync(text));
    run(
      `INSERT INTO versions (file_id, sha256, at, changed_at, modified_at, fingerprint, added, removed, gist, verdict,
        by_claude) VALUES (1, ?, 1000, 1000, 1000, ?, 0, 0, '', ?, 0)`,
      hashes[i],
      i,
      i ? 'rollback' : 'first',
    );
  }
  run(
    "INSERT INTO files (path, real_path, store, name, latest_id, sha256) VALUES (?1, ?1, 'cowork-instructions', '', 2, ?2)",
    home.shared,
    hashes[1],
  );
  db.exec(`
    INSERT INTO incidents VALUES (1, 1, 'rollback', 'alert', 'earlier-version', 'open', 1000, NULL, '[]', '{}');
    INSERT INTO losses VALUES (1, 1, 'rollback', 1, 2,
      '[{"text":"- Quote every price with VAT.","key":"Quote every price with VAT."}]', 1, '[]', 1000, '', NULL)`);
  db.close();

  await withEngine(home.machine(), async (_, { api }) => {
    expect(await api.settings({})).toMatchObject({ storageCapMb: 50, desktopQuietFromHour: 22 });
    expect(await api.status({})).toMatchObject({ files: 1, openIncidents: 1, problems: [] });
    expect(await api.verify({})).toMatchObject({ ok: true, checked: 2 });
    await api.repair({ repair: { kind: 'recover', incident: 1 } });
  });
  expect(fs.readFileSync(home.shared, 'utf8')).toBe(texts[0]);
});
