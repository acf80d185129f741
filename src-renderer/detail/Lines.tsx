import { useState, type ReactNode } from 'react';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import './text.css';

const FIRST_SHOWN = 8;
const SHOWN_PER_PRESS = 500;

interface Props {
  readonly title: string;
  readonly kind: 'lost' | 'returned' | 'added' | 'removed';
  readonly lines: readonly string[];
  readonly hint?: string;
  /** Draws a line's list item, where the plain one will not do. */
  readonly row?: (line: string, index: number) => ReactNode;
}

const SIGNS: Readonly<Record<Props['kind'], string>> = { lost: '−', returned: '+', added: '+', removed: '−' };

export function LineText({ line }: { line: string }): ReactNode {
  return (
    <span className="memory-text" dir="auto">
      {line.replace(/^[-*+] /, '')}
    </span>
  );
}

/** Lines of the user's own text under a caption; nothing when there are none. */
export function Lines({ title, kind, lines, hint, row }: Props): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (lines.length === 0) return null;
  return (
    <figure className="lines" data-kind={kind}>
      <figcaption className="label">
        {title} {hint && <span>{hint}</span>}
      </figcaption>
      <ul>
        {lines.slice(0, shown).map(
          (line, index) =>
            row?.(line, index) ?? (
              <li key={index}>
                <span className="sign" aria-hidden>
                  {SIGNS[kind]}
                </span>
                <LineText line={line} />
              </li>
            ),
        )}
      </ul>
      {lines.length > shown && (
        <Button look="quiet" onPress={() => setShown(shown + SHOWN_PER_PRESS)}>
          {count(lines.length - shown, 'more line')}…
        </Button>
      )}
    </figure>
  );
}
