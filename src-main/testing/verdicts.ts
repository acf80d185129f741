/** For the tests of the verdicts. */
import { sameLines, textsOf } from '../../src-shared/text/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import { judge } from '../verdicts/judge.ts';
import { facts } from './prose.ts';

export const doc = (content, store = 'auto-memory') => docOf(store, Buffer.from(content));

/** The verdict on the last of some versions, each judged in its turn. */
export function verdictOn(versions, evidence = {}, store?) {
  const history = [];
  let verdict;
  for (const [i, content] of versions.entries()) {
    const after = doc(content, store);
    const twinAt = history.find((past) => sameLines(past.doc, after))?.at;
    verdict = i
      ? judge({ history, after, twinAt, role: evidence.role, ...(i === versions.length - 1 && evidence) })
      : { kind: 'first' };
    history.push({ doc: after, verdict: verdict.kind, at: i });
  }
  return verdict.lost ? { ...verdict, lost: textsOf(verdict.lost), returned: textsOf(verdict.returned) } : verdict;
}

export const base = facts('base', 6);
export const [mine, yours] = ['- Staging needs the VPN before any deploy.', '- Invoices are numbered without gaps.'];

export const section = (name, ...body) => ['', `## ${name}`, '', ...body.flat()];
