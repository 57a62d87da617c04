// Prints saved results as Markdown, and writes their chart.
// Usage: node bench/report.mjs [results.json] [chart.svg]
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OUT } from './harness/paths.mjs';
import { chart } from './report/chart.mjs';
import { tables } from './report/tables.mjs';

const [input = join(OUT, 'results.json'), output = join(OUT, 'performance.svg')] = process.argv.slice(2);
const results = JSON.parse(readFileSync(input, 'utf8'));
console.log(tables(results));
writeFileSync(output, chart(results));
console.error(`The chart is in ${output}`);
