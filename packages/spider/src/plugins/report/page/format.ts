import { formatDuration } from '../../../platform/text.js';

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export const formatNumber = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value < 1 ? 2 : value < 10 ? 1 : 0 });

export const formatQuantity = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Formats `share` so that only 0 is "0%" and only 1 is "100%". */
export function formatPercent(share: number): string {
  if (share > 0 && share < 0.01) return '<1%';
  return share > 0.99 && share < 1 ? '>99%' : `${Math.round(share * 100)}%`;
}

export function formatTime(ms: number): string {
  if (ms > 0 && ms < 1000) return `${Math.round(ms)}ms`;
  return ms < 10_000 ? `${formatNumber(ms / 1000)}s` : formatDuration(ms);
}

export function formatBytes(byteCount: number): string {
  const exponent = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(1, byteCount)) / 3));
  return `${formatNumber(byteCount / 1000 ** exponent)} ${BYTE_UNITS[exponent]}`;
}

export const sumValues = (counts: Record<string, number>): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);
