/** A press often puts something else under the pointer: the next finding, a dialog, Undo. The second click must miss it. */
import type { PressEvent } from 'react-aria-components';

const DOUBLE_CLICK_MS = 500;

const cover = document.createElement('div');
cover.className = 'double-click-cover';
// React Aria then neither closes a dialog on a click here, nor makes the cover inert behind one.
cover.dataset.reactAriaTopLayer = 'true';
cover.addEventListener('mousedown', (event) => {
  // The focus stays where it is.
  event.preventDefault();
  keepCover();
});

let timer: ReturnType<typeof setTimeout> | undefined;

function keepCover(): void {
  clearTimeout(timer);
  timer = setTimeout(() => cover.remove(), DOUBLE_CLICK_MS);
}

/** Covers the spot that was just clicked, for as long as another click there would make a double click. */
export function absorbSecondClick({ pointerType, target, x, y }: PressEvent): void {
  if (pointerType === 'keyboard' || pointerType === 'virtual') return;
  const { left, top } = target.getBoundingClientRect();
  cover.style.left = `${left + x}px`;
  cover.style.top = `${top + y}px`;
  document.body.append(cover);
  keepCover();
}
