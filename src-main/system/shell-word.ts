/** One word of a command that the user will paste: into PowerShell on Windows, and a POSIX shell elsewhere. */
export function shellWord(word: string, platform: NodeJS.Platform): string {
  if (/^[\w./:-]+$/.test(word)) return word;
  // PowerShell takes curly quotes for straight ones.
  return `'${platform === 'win32' ? word.replace(/['‘’‚‛]/g, '$&$&') : word.replaceAll("'", "'\\''")}'`;
}
