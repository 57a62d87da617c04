import { createClient } from '@spinneret/req';
import { expect, test } from 'vitest';
import { serveSockets } from './support/network.ts';

test('stream() resolves with the head when the body fails in the same read', async () => {
  const server = await serveSockets((socket) =>
    socket.write('HTTP/1.1 404 Not Found\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n'),
  );
  const { status, stream } = await createClient().get(server.url).setMaxBodyBytes(2).stream();
  expect(status).toBe(404);
  await expect(stream.toArray()).rejects.toMatchObject({ code: 'BODY_TOO_LARGE' });
});
