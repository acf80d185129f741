/** Which process is the Claude desktop app. Its name proves nothing: the Claude Code CLI is called `claude` too. */

const INSTALLED: Partial<Record<NodeJS.Platform, RegExp>> = {
  darwin: /\/Claude\.app\/Contents\/MacOS\/Claude$/,
  win32: /\\(?:WindowsApps\\(?:AnthropicPBC\.)?Claude_[^\\]*\\app|AnthropicClaude\\app-[^\\]*)\\claude\.exe$/i,
  linux: /^\/usr\/lib\/claude-desktop\/(?:node_modules\/electron\/dist\/)?(?!chrome[-_]|cowork-)[^/]+$/,
};

export function isDesktopExecutable(executable: string, platform: NodeJS.Platform, custom: string | null): boolean {
  if (custom) return platform === 'win32' ? executable.toLowerCase() === custom.toLowerCase() : executable === custom;
  return INSTALLED[platform]?.test(executable) ?? false;
}

/** Electron's helpers run the same executable, and can outlive the app. */
export function isHelper(commandLine: string): boolean {
  return /[\s\0]--type=/.test(commandLine);
}
