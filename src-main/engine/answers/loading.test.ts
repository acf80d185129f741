import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Home } from '../../testing/home.ts';
import { withEngine } from '../one-shot.ts';

test('the window picks among a project’s launch folders by number, and learns which files have a history', async () => {
  const home = new Home();
  onTestFinished(() => home.remove());
  const [shop, sub] = [home.project('shop'), home.project('shop/sub')];
  home.git(shop.folder, 'init');
  home.write(shop.index, '- note\n');
  home.write(path.join(sub.folder, 'CLAUDE.md'), 'sub\n');

  await withEngine(home.machine(), async ({ history }, { api }) => {
    const index = history.files.at(shop.index);
    const project = index.project.id;
    expect(await api.loads({ project })).toMatchObject({
      folders: [shop.folder, sub.folder],
      loading: { files: [{ path: shop.index, file: index.id }] },
    });
    expect((await api.loads({ project, folder: 1 })).loading.files).toHaveLength(2);
    expect(() => api.loads({ project, folder: 2 })).toThrow('no longer part of this project');
  });
});
