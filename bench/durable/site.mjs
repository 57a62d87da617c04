import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';

/** A loopback site of numbered pages, each linking to ten more, answered after `delayMs`. */
export async function startSite(pages, delayMs = 0) {
  const server = createServer((req, res) => {
    const page = Number(req.url.slice(1));
    if (Number.isNaN(page)) return res.writeHead(404).end();
    const children = Array.from({ length: 10 }, (_, index) => page * 10 + index + 1).filter((next) => next < pages);
    const links = children.map((next) => `<a href="/${next}">next</a>`).join('');
    const html = `<title>${page}</title>${links}${'<p>Some words to fill the page.</p>'.repeat(50)}`;
    const send = () => res.writeHead(200, { 'content-type': 'text/html' }).end(html);
    return delayMs ? setTimeout(send, delayMs) : send();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}/0` };
}

/** Crawls in a new process, which sees `hostname` as its machine's. `ended` gives its report, or nothing if it did not finish. */
export function startWorker(url, options, hostname) {
  const patch = `import os from 'node:os'; import m from 'node:module'; os.hostname = () => '${hostname}'; m.syncBuiltinESMExports();`;
  const execArgv = [
    ...process.execArgv,
    ...(hostname ? ['--import', `data:text/javascript,${encodeURIComponent(patch)}`] : []),
  ];
  const child = fork(new URL('worker.mjs', import.meta.url), [url, JSON.stringify(options)], { execArgv });
  let report;
  child.on('message', (message) => {
    report = message;
  });
  return { child, ended: once(child, 'close').then(() => report) };
}
