import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

const SCRIPT = `
  const { HttpResponse, req } = require('@spinneret/req');
  const resolveFirstLink = (index) => {
    const body = '<a href="/products/item-number-' + index + '">' + 'x'.repeat(300_000);
    const resp = new HttpResponse({ request: req.get('http://a.test/'), status: 200, body });
    return resp.resolveUrl(/href="([^"]+)"/.exec(resp.text())[1]);
  };
  const getHeapBytes = () => (gc(), process.memoryUsage().heapUsed);
  const initialBytes = getHeapBytes();
  const urls = Array.from({ length: 100 }, (_, index) => resolveFirstLink(index));
  console.log(JSON.stringify({ retainedBytes: getHeapBytes() - initialBytes, lastUrl: urls.at(-1) }));
`;

test('resolveUrl does not retain the text that its argument is a substring of', () => {
  const output = execFileSync(process.execPath, ['--expose-gc', '-e', SCRIPT], { cwd: import.meta.dirname });
  const { retainedBytes, lastUrl } = JSON.parse(String(output));
  expect(lastUrl).toBe('http://a.test/products/item-number-99');
  expect(retainedBytes).toBeLessThan(10e6);
});
