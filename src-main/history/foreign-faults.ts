/** What can be wrong with a history that was made elsewhere. Each message is a clause that follows "because". */

export type Flaw = 'damaged' | 'incomplete' | 'newer' | 'unreadable';

export class ForeignFault extends Error {
  readonly flaw: Flaw;

  constructor(flaw: Flaw, cause: string) {
    super(cause);
    this.flaw = flaw;
  }
}

export function newerFormat(found: number, known: number): ForeignFault {
  return new ForeignFault('newer', `a newer Stillkept wrote it (format ${found}; this one reads up to ${known})`);
}

export function damaged(detail: string): ForeignFault {
  return new ForeignFault('damaged', `it is damaged: ${detail}`);
}
