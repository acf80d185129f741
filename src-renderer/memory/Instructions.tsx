import type { ReactNode } from 'react';
import '../detail/text.css';

/** What the user has told Cowork about a project. */
export function Instructions({ text }: { text: string }): ReactNode {
  if (!text.trim()) return null;
  return (
    <section className="stack instructions" aria-label="Instructions">
      <h3 className="label">Your instructions for this project</h3>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard */}
      <div className="sheet" tabIndex={0}>
        <div className="memory-text full-text" dir="auto">
          {text}
        </div>
      </div>
    </section>
  );
}
