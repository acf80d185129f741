import type { History } from './history.ts';

/** The history as planners and checks see it: they read, and only an operation writes. */
export interface HistoryView {
  readonly blobs: Pick<History['blobs'], 'find' | 'get' | 'sizeOf'>;
  readonly docs: Pick<History['docs'], 'of'>;
  readonly files: Pick<
    History['files'],
    | 'anyUnchangedSince'
    | 'all'
    | 'at'
    | 'copiesUnlike'
    | 'get'
    | 'idAt'
    | 'inStores'
    | 'leadingTo'
    | 'matching'
    | 'projects'
    | 'under'
  >;
  readonly versions: Pick<
    History['versions'],
    | 'asOf'
    | 'asOfAnywhere'
    | 'copiesSaying'
    | 'copyTextsBy'
    | 'earlierTwin'
    | 'first'
    | 'get'
    | 'next'
    | 'ofFile'
    | 'previous'
    | 'upTo'
    | 'writtenBy'
  >;
  readonly imports: Pick<History['imports'], 'all' | 'brought' | 'ofFile' | 'versionsOf'>;
  readonly incidents: Pick<History['incidents'], 'causedBy' | 'get' | 'losses' | 'openOnFile'>;
  readonly operations: Pick<
    History['operations'],
    'countRecent' | 'get' | 'isRedacted' | 'isUndone' | 'ofKind' | 'originOf' | 'steps'
  >;
  readonly runs: Pick<History['runs'], 'firstStartedAt'>;
  readonly memos: Pick<History['memos'], 'read'>;
}
