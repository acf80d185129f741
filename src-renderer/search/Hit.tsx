import { useMemo, type ReactNode } from 'react';
import type { SearchHit } from '../../src-shared/api/views.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';
import { dayAndTime } from '../dates.ts';
import { excerpt } from './excerpt.ts';

export function Hit({ hit, query }: { hit: SearchHit; query: string }): ReactNode {
  const { line, words, file, current, arrived, left } = hit;
  const pieces = useMemo(() => excerpt(line, query, words), [line, query, words]);
  return (
    <>
      <p className="hit-line" dir="auto">
        {pieces.map(({ text, isMatch }, place) => (isMatch ? <mark key={place}>{text}</mark> : text))}
      </p>
      <p className="hit-facts">
        <bdi className="clip">{fileTitle(file)}</bdi>
        <span>Arrived {dayAndTime(arrived.at)}</span>
        {left && <strong>Left {dayAndTime(left.at)}</strong>}
        {current && <strong className="gain">Still there</strong>}
        {!left && !current && <strong>On another computer</strong>}
      </p>
    </>
  );
}
