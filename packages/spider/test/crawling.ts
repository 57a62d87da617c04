import { createSpider } from '@spinneret/spider';

export { createTempDirectory, serve } from '../../../test/support/serve.js';

export const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join('');
export const range = (count, make = (index) => index) => Array.from({ length: count }, (_, index) => make(index));
export const getPath = (url) => new URL(url).pathname + new URL(url).search;
export const getPageHits = (site) => site.hits.filter((hit) => hit.url !== '/robots.txt');

export const status =
  (code, headers = {}) =>
  (_hit, res) =>
    void res.writeHead(code, headers).end();
export const redirect = (location, headers = {}) => status(302, { location, ...headers });

/** Answers with each responder in turn, and keeps to the last. */
export function respondInSequence(...answers) {
  return (hit, res) => {
    const answer = answers.length > 1 ? answers.shift() : answers[0];
    return typeof answer === 'function' ? answer(hit, res) : answer;
  };
}

/** A spider with short backoffs, and lists of what it logs, emits, skips and fails. */
export function createRecordingSpider(options = {}) {
  const seen = { items: [], skips: [], errors: [], logs: [] };
  const note = (level) => (first, second) => seen.logs.push(`${level} ${second ?? first}`);
  const log = { debug() {}, info: note('info'), warn: note('warn'), error: note('error') };
  const spider = createSpider({
    log,
    expect: { minItems: 0 },
    retryDelayMs: 5,
    output: { write: (item) => seen.items.push(item) },
    ...options,
  });
  spider.onSkip((task, reason) => seen.skips.push([reason, task.url]));
  spider.onError((ctx, error) => seen.errors.push([getPath(ctx.req.url), error]));
  return { spider, ...seen };
}
