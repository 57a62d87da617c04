// It uses Node's global agent, which keeps connections alive.
import Crawler from 'crawler';
import { openOutput, readFields } from '../jobs/fields-job.mjs';
import { CONNECTIONS, job, report } from '../jobs/job.mjs';

const origins = new Set(job.origins);
// A Set is much cheaper than its own skipDuplicates.
const seen = new Set(job.seeds);
const output = job.fields && openOutput();
let titles = 0;

function follow(href, base) {
  const url = URL.parse(href, base);
  if (!origins.has(url?.origin)) return;
  url.hash = '';
  if (seen.has(url.href)) return;
  seen.add(url.href);
  crawler.add(url.href);
}

const crawler = new Crawler({
  maxConnections: CONNECTIONS,
  retries: 0,
  callback(error, { $, options, statusCode }, done) {
    if (!error && statusCode === 200) {
      if (output) output.write(readFields($, String(options.url)));
      else if ($('title').text()) titles++;
      for (const a of $('a[href]')) follow(a.attribs.href, String(options.url));
    }
    done();
  },
});
crawler.on('drain', () => (output ? output.close() : report({ titles })));
crawler.add(job.seeds);
