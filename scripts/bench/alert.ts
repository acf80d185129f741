/** From an old Cowork task's write to the rollback alert. */
import path from 'node:path';
import type { Bench, Row } from './bench.ts';
import { median, ms, percentile, sample } from './figures.ts';
import { Program } from './program.ts';
import type { Said } from './program.ts';

const [ROLLBACKS, COMMITS] = [100, 5];

export async function alert(bench: Bench): Promise<Row[]> {
  const home = await bench.scannedHome(1);
  const delayOf = async (answer: Promise<Said>): Promise<number> => {
    const start = performance.now();
    home.oldTask.writeBack();
    return (await answer).heardAt - start;
  };

  const watch = await Program.watch(bench.envOf(home));
  const teach = (): Promise<Said> => (home.teach(), watch.next('version', { path: home.shared }));
  const alerts = await sample(ROLLBACKS, async () => {
    await teach();
    return delayOf(watch.next('incident', { kind: 'rollback', state: 'open' }));
  });
  await teach();
  await watch.stop();

  const git = await Program.baseline('debounced-git.js', bench.envOf(home), home.shared, path.join(home.root, 'git'));
  const commits = await sample(COMMITS, () => (home.teach(), delayOf(git.next('commit'))));
  home.teach();

  const [p99, quickestCommit] = [percentile(alerts, 99), Math.min(...commits)];
  return [
    {
      what: 'Write to Cowork rollback alert, p99',
      target: 'under 300 ms, and 8 times sooner',
      figure: `${ms(p99)}, ${(quickestCommit / p99).toFixed(1)} times sooner (median ${ms(median(alerts))})`,
      baseline: `debounced git, quickest of ${COMMITS}: ${ms(quickestCommit)}`,
      met: p99 < 300 && 8 * p99 <= quickestCommit,
    },
  ];
}
