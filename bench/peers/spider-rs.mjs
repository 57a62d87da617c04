// Links only: handing each page to JavaScript for its title would slow it. It sets its own concurrency.
import { Website } from '@spider-rs/spider-rs';
import { inParallel, job } from '../jobs/job.mjs';

await inParallel(job.seeds.length, (index) => new Website(job.seeds[index]).build().crawl());
