const PROGRESS_MS = 200;
const ERASE_LINE = '\r\u001B[K';

/** On a terminal, shows one line on standard error for as long as `work` takes. */
export async function withProgress<Result>(
  line: () => Promise<string | null>,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const show = async (): Promise<void> => {
    const text = await line();
    if (text) process.stderr.write(`${ERASE_LINE}${text}`);
  };
  const timer = setInterval(() => void show(), PROGRESS_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    process.stderr.write(ERASE_LINE);
  }
}
