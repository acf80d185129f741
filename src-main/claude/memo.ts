/** Facts that are remembered between runs, so that large files are read once and a project stays known. */
export interface Memo<Value> {
  readonly all: ReadonlyMap<string, Value>;
  set(key: string, value: Value): void;
  delete(key: string): void;
}

export type OpenMemo = <Value>(topic: string) => Memo<Value>;
