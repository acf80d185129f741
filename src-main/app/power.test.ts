import { EventEmitter } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { followPower } from './power.ts';

afterEach(() => vi.useRealTimers());

test.each(['win32', 'darwin', 'linux'] as const)('on %s a logoff is told, and so is one called off', (platform) => {
  vi.useFakeTimers();
  const powerMonitor = new EventEmitter();
  const window = new EventEmitter();
  const createHiddenWindow = vi.fn<() => EventEmitter>(() => window);
  const told: string[] = [];
  const logOff = () => (platform === 'win32' ? window.emit('query-session-end') : powerMonitor.emit('shutdown'));
  followPower({ platform, powerMonitor, createHiddenWindow }, (event) => told.push(event));
  expect(createHiddenWindow).toHaveBeenCalledTimes(platform === 'win32' ? 1 : 0);
  expect(vi.getTimerCount()).toBe(0);

  logOff();
  expect(told).toEqual(['shutdown']);
  vi.runAllTimers();
  expect(told.splice(0)).toEqual(['shutdown', 'resume']);

  logOff();
  powerMonitor.emit('suspend');
  vi.runAllTimers();
  expect(told).toEqual(['shutdown', 'suspend']);
});
