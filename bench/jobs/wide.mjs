// Prepares one wide case, or times it through the library.
import { CASES } from '../wide/cases.mjs';
import { job, report } from './job.mjs';

const { prepare, library } = CASES.find(({ name }) => name === job.case);
const input = { ...job, origin: job.origins[0] };
const sum = (numbers) => numbers.reduce((total, each) => total + each);

async function time() {
  const since = process.cpuUsage();
  const units = await library(input);
  const { user, system } = process.cpuUsage(since);
  if (!(units >= job.n)) throw new Error(`The case saw ${units} units of ${job.n}`);
  return (user + system) / 1000;
}

if (process.argv[2] === 'prepare') await prepare(input);
else {
  const times = [await time(), await time()];
  while (times.length < 20 && sum(times) < 1500) times.push(await time());
  // The first calls load and compile the code, which would hide how the work grows.
  const warm = times.slice(times.length >> 1);
  report({ warmMs: sum(warm) / warm.length });
}
