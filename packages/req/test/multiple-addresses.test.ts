import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { Worker } from 'node:worker_threads';
import { createClient } from '@spinneret/req';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { failure } from './support/network.ts';

const SERVER = `
  const { parentPort, workerData } = require('node:worker_threads');
  const server = require('node:http').createServer((_, res) => res.end('slow'));
  server.listen({ host: '127.0.0.1', port: 0, backlog: 1 }, () => {
    parentPort.postMessage(server.address().port);
    Atomics.wait(workerData, 0, 0);
  });`;

/** A server whose accept queue is full until `resume`, so that a client connects only when it resends its SYN. */
async function serveWithFullBacklog() {
  const workerData = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(SERVER, { eval: true, workerData });
  const [port] = await once(worker, 'message');
  const queued = [1, 2].map(() => connect(port, '127.0.0.1').on('error', () => {}));
  await Promise.all(queued.map((socket) => once(socket, 'connect')));
  onTestFinished(async () => {
    for (const socket of queued) socket.destroy();
    await worker.terminate();
  });
  const resume = () => {
    Atomics.store(workerData, 0, 1);
    Atomics.notify(workerData, 0);
  };
  return { port, resume };
}

function createRequest(port, addresses) {
  const lookup = (_name, _options, done) =>
    done(
      null,
      addresses.map((address) => ({ address, family: 4 })),
    );
  return createClient({ lookup }).get(`http://site.test:${port}/`);
}

// Other systems have no 127.0.0.2, and treat a full accept queue differently.
describe.runIf(process.platform === 'linux')('a host with several addresses', () => {
  test('connects to a slow first address after the second has refused', async () => {
    const site = await serveWithFullBacklog();
    setTimeout(site.resume, 700);
    const response = await createRequest(site.port, ['127.0.0.1', '127.0.0.2']).do();
    expect([response.text(), response.timings.connectMs > 600]).toEqual(['slow', true]);
  });

  test('connects to the second address while the first does not respond', async () => {
    const { port } = await serveWithFullBacklog();
    const second = createServer((_, res) => res.end('second'));
    await once(second.listen(port, '127.0.0.2'), 'listening');
    onTestFinished(() => second.close().closeAllConnections());
    expect((await createRequest(port, ['127.0.0.1', '127.0.0.2']).do()).text()).toBe('second');
  });

  test('skips addresses that refuse, and names each if all do', async () => {
    const { port } = await serve(() => 'ok');
    expect((await createRequest(port, ['127.0.0.2', '127.0.0.3', '127.0.0.1']).do()).text()).toBe('ok');
    const { code, message } = await failure(createRequest(port, ['127.0.0.2', '127.0.0.3']).do());
    expect([code, message]).toEqual([
      'NETWORK',
      expect.stringMatching(/ECONNREFUSED 127.0.0.2.*ECONNREFUSED 127.0.0.3/),
    ]);
  });
});
