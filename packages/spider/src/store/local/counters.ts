import type { Totals } from '../store.js';

export type Counters = Omit<Totals, 'requests'> & { sequence: number; configKey: string };

export const createCounters = (): Counters => ({
  pending: 0,
  started: 0,
  seedingWorkers: 0,
  pages: 0,
  failed: 0,
  skipped: 0,
  items: 0,
  earlierItems: 0,
  pass: 0,
  lastId: 0,
  sequence: 0,
  configKey: '',
});
