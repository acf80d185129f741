import { create } from 'zustand';

export const useManual = create<{ readonly isOpen: boolean }>(() => ({ isOpen: false }));

export function setManualOpen(isOpen: boolean): void {
  useManual.setState({ isOpen });
}
