import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createClient, req } from '@spinneret/req';
import { describe, expect, test, vi } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';
import { failure, listen, serveRaw } from './support/network.ts';

const FILE = randomBytes(300_000);

/** Serves a file with ranges, and breaks off its first answer after 1,000 bytes. */
function serveFile(current = () => ({ body: FILE, etag: '"1"' }), { checksIfRange = true } = {}) {
  let first = true;
  return serve(({ headers }, res) => {
    const { body, etag } = current();
    const start = checksIfRange && headers['if-range'] !== etag ? 0 : Number(headers.range?.match(/\d+/)[0] ?? 0);
    if (etag) res.setHeader('etag', etag);
    if (start) res.setHeader('content-range', `bytes ${start}-${body.length - 1}/${body.length}`);
    res.writeHead(start ? 206 : 200, { 'content-length': body.length - start });
    if (first) res.write(body.subarray(0, 1000), () => res.socket.end());
    else res.end(body.subarray(start));
    first = false;
  });
}

describe('stream', () => {
  test("is not bound by the client's size limit, and pushes back on the server", async () => {
    let written = 0;
    const site = await serve((_, res) => {
      const write = () => {
        while (written < 60e6) {
          written += 1e5;
          if (!res.write(Buffer.alloc(1e5))) return;
        }
        res.end();
      };
      res.on('drain', write);
      write();
    });
    const { stream } = await createClient({ maxBodyBytes: 10 }).get(site.url).stream();
    let [read, lead] = [0, 0];
    for await (const chunk of stream) {
      read += chunk.length;
      lead = Math.max(lead, written - read);
    }
    expect([read, lead < 40e6]).toEqual([60e6, true]);
  });

  test('closes its socket when it is destroyed', async () => {
    const site = await listen(createServer((_, res) => res.write('start')));
    (await req.get(site.url).stream()).stream.destroy();
    await vi.waitFor(() => expect(site.sockets.size).toBe(0), 10_000);
  });

  test('fails on silence, and on its signal', async () => {
    const site = await serve((_, res) => void res.write('start'));
    const silent = await createClient({ timeoutMs: 500 }).get(site.url).stream();
    expect((await failure(text(silent.stream))).code).toBe('TIMEOUT');
    const controller = new AbortController();
    const aborted = await req.get(site.url).setSignal(controller.signal).stream();
    controller.abort();
    expect((await failure(text(aborted.stream))).code).toBe('ABORTED');
  });

  test.each(['Connection: close', 'Content-Length: 100000'])(
    'survives a server that sends %s and hangs up while nobody reads',
    async (header) => {
      const site = await serveRaw(`HTTP/1.1 200 OK\r\n${header}\r\n\r\n${'x'.repeat(100_000)}`);
      const { stream } = await req.get(site.url).stream();
      await vi.waitFor(() => expect([...site.sockets].every((socket) => socket.writableFinished)).toBe(true));
      expect(await text(stream)).toHaveLength(100_000);
    },
  );
});

describe('download', () => {
  test('resumes after a break, and names the file only when it is whole', async () => {
    const [site, dir] = [await serveFile(), createTempDirectory()];
    const path = join(dir, 'new', 'file');
    expect((await failure(req.get(site.url).download(path))).code).toBe('NETWORK');
    expect(existsSync(path)).toBe(false);
    const onProgress = vi.fn();
    await req.get(site.url).download(path, { onProgress });
    expect(site.hits[1].headers).toMatchObject({ range: 'bytes=1000-', 'accept-encoding': 'identity' });
    expect([readFileSync(path).equals(FILE), readdirSync(join(dir, 'new'))]).toEqual([true, ['file']]);
    expect(onProgress).toHaveBeenLastCalledWith({ receivedBytes: FILE.length, totalBytes: FILE.length });
  });

  test.each([
    ['the file has changed', ['"1"', '"2"'], true, ''],
    ['it has changed and the server ignores If-Range', ['"1"', '"2"'], false, ''],
    ['it has no validator', [], false, ''],
    ['the URL is another', ['"1"', '"1"'], true, '/other'],
  ])('starts over when %s', async (_, etags, checksIfRange, otherPath) => {
    let file = { body: randomBytes(5000), etag: etags[0] };
    const site = await serveFile(() => file, { checksIfRange });
    const path = join(createTempDirectory(), 'file');
    await failure(req.get(site.url).download(path));
    file = { body: FILE, etag: etags[1] };
    await req.get(site.url + otherPath).download(path);
    expect(readFileSync(path).equals(FILE)).toBe(true);
  });

  test('an error page never replaces the file', async () => {
    const [site, path] = [await serve({}), join(createTempDirectory(), 'file')];
    writeFileSync(path, 'precious');
    expect((await failure(req.get(site.url).download(path))).code).toBe('HTTP_STATUS');
    expect(readFileSync(path, 'utf8')).toBe('precious');
  });

  test('names a path that cannot be written, or that is in use', async () => {
    const [site, path] = [await serve(() => 'ok'), join(createTempDirectory(), 'file')];
    const first = req.get(site.url).download(path);
    await expect(req.get(site.url).download(path)).rejects.toThrow(/being downloaded already/);
    await first;
    await expect(req.get(site.url).download(join(path, 'below'))).rejects.toThrow(/cannot write/);
  });
});
