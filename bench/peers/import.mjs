// Times one import. It sits here because both the peers and Spinneret resolve from this folder.
import { job, report } from '../jobs/job.mjs';

const started = performance.now();
await import(job.module);
report({ importMs: performance.now() - started });
