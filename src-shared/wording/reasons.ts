/** Why each rule reaches its verdict, for the window. docs/verdicts.md has the thresholds. */
import type { Rule } from '../domain/model.ts';

export const REASONS: Readonly<Record<Rule, string>> = {
  'earlier-version': 'The file now reads exactly as it did in an earlier version, and the newer text is gone.',
  'older-copy': 'The file now reads exactly like the copy that an older Cowork task holds.',
  'removed-text-back': 'The file now reads exactly like an older task’s copy, which still had text that you removed.',
  'own-undo':
    'The file went back to its text of a few minutes before, with no sign of Claude or git. It looks like your own undo.',
  'own-lines': 'The session that removed these lines had written every one of them itself.',
  'past-the-cut':
    'Claude Code loads only the first 200 lines, or 25,000 characters, of its list of notes. These entries are still in the file, but past that point.',
  'key-written':
    'The new text has the form of a key or token. Claude reads memory into its sessions, and the history keeps every version. If the key is real, revoke it too.',
  'built-on-older':
    'The new text was built on an older version: everything added after that one is gone, and something else is new.',
  emptied: 'The file has no text left.',
  garbled: 'The file now holds data that cannot be read as text, as when saving is cut short.',
  'wording-gone': 'Almost none of the file’s wording survives, and it did not move to a neighbouring file.',
  'cut-off': 'The file stops in the middle of a line, and what followed is gone.',
  'json-broken': 'The file no longer has the form that programs expect (JSON), so they cannot read any of it.',
  'settings-gone': 'Its hooks, a whole section or most of its values are gone. Changed values do not count.',
  'wrong-code-page': 'The text was read in one encoding and saved in another, so its letters turned into other signs.',
  'sentences-gone': 'Most of the file’s sentences are gone, and the new text neither rewords nor summarises them.',
  'project-emptied': 'A Cowork project is still listed, but its instructions are empty.',
  'frontmatter-lost': 'The note lost its name or its description, by which Claude decides when to read it.',
  'link-replaced': 'This was a link to another file, and is now a file of its own. The two no longer change together.',
  'lesson-rejected': 'Only lines that the latest write added were removed, by hand. It looks like you rejected them.',
  'worktree-removed': 'A worktree was removed, with text that neither git nor the main checkout has.',
  'large-part': 'A large part was cut, rewritten or summarised. That is often meant, so it is only a notice.',
  'projects-gone': 'Several projects, or the only one, vanished from Cowork’s project list at once.',
  'project-archived':
    'One project left Cowork’s list. Archiving deletes its memory on purpose; its history stays here.',
  'file-deleted':
    'Instructions, a list of notes, the project list or a file that you chose disappeared, and did not turn up under another name.',
  'notes-deleted': 'Three or more notes disappeared together, and did not turn up under other names.',
  'note-deleted': 'A note disappeared while it is still on the list of notes, or there is no such list to tell by.',
  'definitions-deleted':
    'Three or more skills, subagents, commands or scheduled tasks disappeared together, and did not turn up under other names.',
  'definition-deleted':
    'One or two skills, subagents, commands or scheduled tasks were removed. That is often meant, so it is only a notice.',
  'skill-part-deleted': 'A file disappeared from a skill that is still there.',
  'task-skill-gone':
    'A skill made in a Cowork task goes when the task does. Stillkept has kept it, and can make a copy.',
  'task-skill-deleted':
    'A skill, or part of one, disappeared from a Cowork task that is still there. Stillkept has kept it, and can make a copy.',
  'project-removed': 'The whole folder was removed or moved, which is rarely an accident.',
  'desktop-gone': 'The Claude desktop app was running and has stayed closed, and this computer holds Cowork data.',
  'desktop-absent':
    'The Claude desktop app was not open five minutes after login or wake, and Cowork was used in the last 14 days.',
  'approval-unanswered': 'The desktop app’s log shows a request for permission that has had no answer for a minute.',
  'bridge-dropped': 'The desktop app’s log shows that its connection to Cowork was down for a minute or more.',
  'no-backup': 'The history has changed, and for a week its backup could not be brought up to date.',
};
