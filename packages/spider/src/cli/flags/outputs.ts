import { createUsageError } from '../../model/errors.js';
import { isTableLocation, type OutputOption } from '../../sinks/registry.js';
import type { OutputFlags } from './definitions.js';

/** The files that the flags name, or else the spider's own outputs, each overwritten or appended to if they say so. */
export function createOutputOption(flags: OutputFlags, spiderOutput: OutputOption): OutputOption {
  const { output = [], overwrite, append, table, key } = flags;
  const flagPaths = [...output, overwrite, append].filter((path) => typeof path === 'string');
  const writeMode =
    (overwrite && { overwrite: true, append: undefined }) || (append && { append: true, overwrite: undefined });
  let tableCount = 0;
  const outputs = (flagPaths.length > 0 ? flagPaths : [spiderOutput].flat()).map((entry) => {
    if (typeof entry === 'object' && ('write' in entry || 'writeBatch' in entry)) return entry;
    const options = { ...(typeof entry === 'string' ? { path: entry } : entry), ...writeMode };
    if (!isTableLocation('url' in options ? options.url : options.path)) return options;
    tableCount++;
    return { ...options, table: table ?? options.table, key: key ?? options.key };
  });
  if ((table ?? key) !== undefined && tableCount === 0) {
    throw createUsageError('--table and --key need a database output, such as -o items.sqlite');
  }
  return outputs;
}
