/** The nearest-rank percentile: always one of the samples. */
export function percentile(samples: readonly number[], rank: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * rank) / 100) - 1] ?? NaN;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 50);
}

/** One after another, so that no sample disturbs the next. */
export async function sample<Each>(amount: number, take: (index: number) => Promise<Each>): Promise<Each[]> {
  const samples: Each[] = [];
  for (let index = 0; index < amount; index++) samples.push(await take(index));
  return samples;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function ms(value: number): string {
  return `${value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString('en')} ms`;
}

export function megabytes(bytes: number, decimals = 0): string {
  return `${(bytes / 1e6).toFixed(decimals)} MB`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(2)} times`;
}
