import type { Stats } from '../../model/stats.js';

/** A run's figures, and what its process has used. */
export interface Usage {
  stats: Stats;
  cpuMs: number;
  peakBytes: number;
}

export function measureUsage(stats: Stats): Usage {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return { stats, cpuMs: (userCPUTime + systemCPUTime) / 1000, peakBytes: maxRSS * 1024 };
}

export function formatProfile({ stats, cpuMs, peakBytes }: Usage): string {
  const formatRow = (name: string, ...cells: string[]) =>
    `${cells.map((cell) => cell.padStart(10)).join('')}  ${name}\n`;
  const rows = Object.entries(stats.profile ?? {})
    .sort(([, a], [, b]) => b.ms - a.ms)
    .map(([name, { calls, ms }]) => formatRow(name, ms.toFixed(0), String(calls), (ms / calls).toFixed(2)));
  const usageLine = `CPU time ${(cpuMs / 1000).toFixed(2)} s, peak memory ${Math.round(peakBytes / 2 ** 20)} MiB`;
  return `${formatRow('phase or handler', 'total ms', 'calls', 'ms each')}${rows.join('')}${usageLine}\n`;
}
