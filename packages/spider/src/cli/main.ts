import { exitWithError } from './process/exit.js';
import { createProgram } from './program.js';

process.stdout.on('error', exitWithError);
// A closed standard error must not stop the crawl.
process.stderr.on('error', () => {});
process.on('uncaughtException', exitWithError);

createProgram(process.argv.slice(2)).parseAsync().catch(exitWithError);
