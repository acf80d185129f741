import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from 'playwright';
import { expect } from './test.ts';

/** Once `sign` is on screen, axe must find nothing serious there, light or dark. */
export async function examine(window: Page, sign: string): Promise<void> {
  await expect(window.getByText(sign).filter({ visible: true }).first()).toBeVisible();
  await expect(window.getByRole('progressbar', { name: 'Loading' })).toHaveCount(0);
  for (const colorScheme of ['light', 'dark'] as const) {
    // Colours are measured at rest, not halfway through a fade.
    await window.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // Electron cannot open the blank page in which axe otherwise gathers its results.
    const { violations } = await new AxeBuilder({ page: window }).setLegacyMode().analyze();
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id}: ${target.join()}: ${failureSummary}`),
      );
    expect.soft(findings, `“${sign}”, ${colorScheme}`).toEqual([]);
  }
}
