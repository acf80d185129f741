import { create } from 'zustand';

interface EngineState {
  /** Grows whenever some answer may differ. */
  readonly revision: number;
  readonly stopped: { readonly cause: string; readonly final: boolean } | null;
}

export const useEngine = create<EngineState>(() => ({ revision: 0, stopped: null }));

export function askAgain(): void {
  useEngine.setState(({ revision }) => ({ revision: revision + 1 }));
}
