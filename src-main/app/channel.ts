/** Calls travel up it, and events down. */
export const CHANNEL = 'stillkept';
