import { createCipheriv, createECDH, createHash, createHmac, randomBytes, sign } from 'node:crypto';
import { createServer } from 'node:net';
import { listen } from './network.ts';

const [CHANGE_CIPHER_SPEC, HANDSHAKE, APPLICATION_DATA] = [20, 22, 23];
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const encodeInteger = (value, size) => Buffer.from(value.toString(16).padStart(size * 2, '0'), 'hex');
const prefixLength = (size, bytes) => join(encodeInteger(bytes.length, size), bytes);
const createMessage = (type, body) => join([type], prefixLength(3, body));
const createRecord = (type, body) => join([type, 3, 3], prefixLength(2, body));

/** The pseudorandom function of RFC 5246, section 5. */
function expandSecret(secret, label, seed, length) {
  const hmac = (...parts) =>
    createHmac('sha256', secret)
      .update(join(...parts))
      .digest();
  const first = hmac(label, seed);
  return join(hmac(first, label, seed), hmac(hmac(first), label, seed)).subarray(0, length);
}

async function* readRecords(socket) {
  let pending = Buffer.alloc(0);
  for await (const chunk of socket) {
    pending = join(pending, chunk);
    while (pending.length >= 5 && pending.length >= 5 + pending.readUInt16BE(3)) {
      const end = 5 + pending.readUInt16BE(3);
      yield pending.subarray(5, end);
      pending = pending.subarray(end);
    }
  }
}

/** A TLS 1.2 handshake with ECDHE-ECDSA-AES128-GCM-SHA256 and no extensions. */
async function respond(socket, { der, key }, body) {
  const records = readRecords(socket);
  const readRecord = async () => (await records.next()).value;
  const clientHello = await readRecord();
  const [clientRandom, serverRandom] = [clientHello.subarray(6, 38), randomBytes(32)];
  const exchange = createECDH('prime256v1');
  const parameters = join([3, 0, 23], prefixLength(1, exchange.generateKeys()));
  const signature = sign('sha256', join(clientRandom, serverRandom, parameters), key);
  const serverMessages = join(
    createMessage(2, join([3, 3], serverRandom, [0, 0xc0, 0x2b, 0])),
    createMessage(11, prefixLength(3, prefixLength(3, der))),
    createMessage(12, join(parameters, [4, 3], prefixLength(2, signature))),
    createMessage(14, join()),
  );
  socket.write(createRecord(HANDSHAKE, serverMessages));

  const clientKeyExchange = await readRecord();
  const premaster = exchange.computeSecret(clientKeyExchange.subarray(5));
  const master = expandSecret(premaster, 'master secret', join(clientRandom, serverRandom), 48);
  const keys = expandSecret(master, 'key expansion', join(serverRandom, clientRandom), 40);
  const createFinished = (sender, messages) =>
    createMessage(20, expandSecret(master, `${sender} finished`, createHash('sha256').update(messages).digest(), 12));
  const encryptRecord = (type, sequenceNumber, plain) => {
    const nonce = encodeInteger(sequenceNumber, 8);
    const cipher = createCipheriv('aes-128-gcm', keys.subarray(16, 32), join(keys.subarray(36), nonce));
    cipher.setAAD(join(nonce, [type, 3, 3], encodeInteger(plain.length, 2)));
    return createRecord(type, join(nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()));
  };
  const transcript = join(clientHello, serverMessages, clientKeyExchange);
  const finished = createFinished('server', join(transcript, createFinished('client', transcript)));
  socket.write(join(createRecord(CHANGE_CIPHER_SPEC, join([1])), encryptRecord(HANDSHAKE, 0, finished)));

  // The client's ChangeCipherSpec, Finished and request.
  for (const _ of [1, 2, 3]) await readRecord();
  const head = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\nContent-Length: ${body.length}\r\n\r\n`;
  socket.end(encryptRecord(APPLICATION_DATA, 1, join(head, body)));
}

/** An https server without secure renegotiation (RFC 5746), which OpenSSL cannot be configured to omit. */
export async function serveLegacyTls(certificate, body) {
  const site = await listen(createServer((socket) => respond(socket, certificate, body).catch(() => socket.destroy())));
  return Object.assign(site, { url: `https://127.0.0.1:${site.port}` });
}
