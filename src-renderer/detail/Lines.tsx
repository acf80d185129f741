import { useState, type ReactNode } from 'react';
import { count } from '../../src-shared/phrases.ts';
import { Button } from '../controls/Button.tsx';
import './text.css';

const FIRST_SHOWN = 8;
const SHOWN_PER_PRESS = 500;

interface Props {
  readonly title: string;
  readonly kind: 'lost' | 'returned' | 'added' | 'removed';
  readonly lines: readonly string[];
}

const SIGNS: Readonly<Record<Props['kind'], string>> = { lost: '−', returned: '+', added: '+', removed: '−' };

/** Lines of the user's own text under a caption; nothing when there are none. */
export function Lines({ title, kind, lines }: Props): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (lines.length === 0) return null;
  return (
    <figure className="lines" data-kind={kind}>
      <figcaption className="label">{title}</figcaption>
      <ul>
        {lines.slice(0, shown).map((line, index) => (
          <li key={index}>
            <span className="sign" aria-hidden>
              {SIGNS[kind]}
            </span>
            <span className="memory-text" dir="auto">
              {line.replace(/^[-*+] /, '')}
            </span>
          </li>
        ))}
      </ul>
      {lines.length > shown && (
        <Button look="quiet" onPress={() => setShown(shown + SHOWN_PER_PRESS)}>
          {count(lines.length - shown, 'more line')}…
        </Button>
      )}
    </figure>
  );
}
