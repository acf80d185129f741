import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan } from '../testing/watching.ts';

const base = facts('base', 6);
const [mine, yours] = ['- Staging needs the VPN before any deploy.', '- Invoices are numbered without gaps.'];
const sections = (...api) => text('## Web', base, mine, '', '## API', facts('api', 2), api);
const json = (...keys) => text(base, '', '```json', '{', keys.join(',\n'), '}', '```');
const note = (name) => text('---', `name: ${name}`, 'description: How to ship', '---', '', base);
const [dev, lint, build] = ['dev', 'lint', 'build'].map((name) => `  "${name}": "npm run ${name}"`);

test.each([
  ['cut-off', [text(base), text(base).slice(0, -60)], base.slice(-2)],
  ['wrong-code-page', [text(base, '- Grüezi'), text(base, '- GrÃ¼ezi')], ['- Grüezi']],
  ['frontmatter-lost', [note('deploy'), note('""')], ['name: deploy']],
  ['built-on-older', [sections(), sections(mine), sections(yours)], [mine]],
  ['built-on-older', [json(dev), json(dev, lint), json(dev, build)], [lint]],
])('%s is reported, and Recover resolves it (%#)', async (rule, versions, lostLines) => {
  const home = newHome();
  const file = path.join(home.project('shop').memory, 'deploy.md');
  let incidents;
  for (const version of versions) {
    home.write(file, version);
    incidents = await scan(home);
  }
  expect(incidents).toMatchObject([{ rule, files: [{ lostLines }] }]);

  const repair = { kind: 'recover', incident: incidents[0].id };
  await withEngine(home.machine(), (_, { api }) => api.repair({ repair }));
  expect(await scan(home)).toEqual([]);
  for (const line of lostLines) expect(home.read(file)).toContain(line);
});
