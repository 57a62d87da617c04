/**
 * Every feature, at a usual size and at ten times that. A case has:
 * - `name`, `unit`, and `size`: the usual number of units, `n`;
 * - `files(n)`, the paths and content to serve, or `site(n)`; and perhaps a `store`;
 * - `prepare(job)`, which runs first, untimed, in the folder of the run. `job` is `{ origin, n, store }`;
 * - `library(job)`, which does the work and gives the number of units it saw. It is called more than once;
 * - `command(job)`, the arguments that do the like through the command.
 */
import { crawling } from './crawling.mjs';
import { reading } from './reading.mjs';
import { sending } from './sending.mjs';

export const CASES = [...reading, ...sending, ...crawling];
