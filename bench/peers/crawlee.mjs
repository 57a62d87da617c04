import { CheerioCrawler, Configuration, LogLevel, log } from '@crawlee/cheerio';
import { openOutput, readFields } from '../jobs/fields-job.mjs';
import { CONNECTIONS, job, report } from '../jobs/job.mjs';

log.setLevel(LogLevel.ERROR);
const output = job.fields && openOutput();
let titles = 0;
const options = {
  minConcurrency: CONNECTIONS,
  maxConcurrency: CONNECTIONS,
  autoscaledPoolOptions: { desiredConcurrency: CONNECTIONS },
  maxRequestRetries: 0,
  useSessionPool: false,
  persistCookiesPerSession: false,
  // Made-up browser headers cost time, and loopback has no use for HTTP/2's extra handshake.
  preNavigationHooks: [(_context, got) => Object.assign(got, { useHeaderGenerator: false, http2: false })],
  async requestHandler({ $, enqueueLinks, request }) {
    if (output) output.write(readFields($, request.url));
    else if ($('title').text()) titles++;
    await enqueueLinks({ strategy: 'same-origin' });
  },
};
await new CheerioCrawler(options, new Configuration({ persistStorage: false })).run(job.seeds);
if (output) await output.close();
else report({ titles });
