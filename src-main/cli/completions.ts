/** Shell completions. They are plain scripts, so that pressing Tab never starts Stillkept. */
import { Option } from 'commander';
import { UsageError } from './command.ts';
import type { Description } from './command.ts';

interface Entry {
  readonly name: string;
  readonly summary: string;
  readonly options: readonly Option[];
  /** The fixed words that it takes, such as `on` and `off`. */
  readonly words: readonly string[];
}

function optionsOf(flags: Description['flags']): Option[] {
  return Object.entries(flags ?? {}).map(([flag, purpose]) => new Option(flag, purpose));
}

function spellingsOf(options: readonly Option[]): string {
  return options.flatMap(({ short, long }) => [short, long].filter(Boolean)).join(' ');
}

/** Bash and zsh share this: it sets `flags` and `choices` for the command in `name`. */
function casesOf(entries: readonly Entry[], globals: readonly Option[]): string {
  const cases = entries.map(
    ({ name, options, words }) => `    ${name}) flags='${spellingsOf(options)}' choices='${words.join(' ')}' ;;`,
  );
  return ['  case $name in', ...cases, '  esac', `  flags="$flags ${spellingsOf(globals)}"`].join('\n');
}

function bash(entries: readonly Entry[], globals: readonly Option[]): string {
  return `_stillkept() {
  local current=\${COMP_WORDS[COMP_CWORD]} name= word flags= choices=
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -z $name && $word != -* && $word != help ]] && name=$word
  done
${casesOf(entries, globals)}
  [[ -z $name ]] && choices='help ${entries.map(({ name }) => name).join(' ')}'
  [[ $current == -* ]] && choices=$flags
  COMPREPLY=($(compgen -W "$choices" -- "$current"))
}
complete -o default -F _stillkept stillkept`;
}

function zsh(entries: readonly Entry[], globals: readonly Option[]): string {
  return `#compdef stillkept
_stillkept() {
  local name= word flags= choices=
  local -a described=(
${entries.map(({ name, summary }) => `    '${name}:${summary}'`).join('\n')}
  )
  for word in \${words[2,CURRENT-1]}; do
    [[ -z $name && $word != -* && $word != help ]] && name=$word
  done
${casesOf(entries, globals)}
  if [[ $PREFIX == -* ]]; then compadd -- \${=flags}
  elif [[ -z $name ]]; then _describe command described
  else compadd -- \${=choices} || _files
  fi
}
if [[ $funcstack[1] == _stillkept ]]; then _stillkept "$@"; else compdef _stillkept stillkept; fi`;
}

function fishOption({ short, long = '', required, description }: Option): string {
  return `${short ? `-s ${short.slice(1)} ` : ''}-l ${long.slice(2)}${required ? ' -r' : ''} -d '${description}'`;
}

function fish(entries: readonly Entry[], globals: readonly Option[]): string {
  const rules = entries.flatMap(({ name, summary, options, words }) => {
    const after = `-n '__fish_seen_subcommand_from ${name}'`;
    return [
      `-n '__fish_use_subcommand; or __fish_seen_subcommand_from help' -f -a ${name} -d '${summary}'`,
      ...options.map((option) => `${after} ${fishOption(option)}`),
      ...words.map((word) => `${after} -a ${word}`),
    ];
  });
  return [...globals.map(fishOption), ...rules].map((rule) => `complete -c stillkept ${rule}`).join('\n');
}

const SCRIPTS = new Map(Object.entries({ bash, zsh, fish }));

export function completionScript(
  shell: string,
  commands: readonly (readonly [string, Description])[],
  globalFlags: Description['flags'],
): string {
  const script = SCRIPTS.get(shell);
  if (!script) throw new UsageError(`There are completions for bash, zsh and fish, not for “${shell}”.`);
  const entries = commands.map(([name, { summary, flags, takes = '' }]) => ({
    name,
    summary,
    options: optionsOf(flags),
    words: /<(claude-code|\w+\|[\w|]+)>/.exec(takes)?.[1]?.split('|') ?? [],
  }));
  return script(entries, optionsOf(globalFlags));
}
