import { withFilterLimiter } from '@spinneret/req';
import { createSpider, withLinkCheck } from '@spinneret/spider';
import { CONNECTIONS, job, report } from './job.mjs';

const check = withLinkCheck();
const spider = createSpider({ concurrency: CONNECTIONS, hostConcurrency: CONNECTIONS, log: 'error' });
// The manuals link to the web, which a benchmark must not contact.
spider.use(check, withFilterLimiter({ allow: job.origins }));
await spider.seedFrom(job.seeds).wait();
report({ targetCount: check.listResults().length });
