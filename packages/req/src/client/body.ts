import { encodeText, percentEncode } from '../encoding/encoding.js';
import { crypto } from '../platform/lazy.cjs';
import { type Fields, type FieldValue, formatFieldValue, toPairs } from './fields.js';

/** What a request can carry. A Blob is streamed, and unlike a stream it can be sent again. */
export type RequestBody = string | Uint8Array | Blob | AsyncIterable<Uint8Array | string>;

/** A file in a multipart body. */
export interface MultipartFile {
  body: string | Uint8Array | Blob;
  filename?: string;
  contentType?: string;
}

/** A multipart field: text, or a file. */
export type MultipartValue = FieldValue | Uint8Array | Blob | MultipartFile;

/** Writes a body in an encoding, which may be chosen after the fields are. */
export type BodyWriter = (encoding: string | undefined) => { body: RequestBody; contentType: string };

/** Whether `body` can be sent only once. @example if (!isStreamBody(request.body)) await next(request.clone()); */
export function isStreamBody(body: RequestBody | undefined): body is AsyncIterable<Uint8Array | string> {
  return typeof body === 'object' && Symbol.asyncIterator in body;
}

/** The same bytes as a Buffer, without a copy. */
export function toBuffer(body: string | Uint8Array): Buffer {
  if (Buffer.isBuffer(body)) return body;
  return typeof body === 'string' ? Buffer.from(body) : Buffer.from(body.buffer, body.byteOffset, body.byteLength);
}

/** An `application/x-www-form-urlencoded` body. A string is taken as already encoded. */
export function createFormWriter(fields: Fields | string): BodyWriter {
  const contentType = 'application/x-www-form-urlencoded';
  if (typeof fields === 'string') return () => ({ body: fields, contentType });
  const pairs = toPairs(fields).map(([name, value]) => [name, formatFieldValue(name, value)]);
  return (encoding) => ({
    body: pairs.map((pair) => pair.map((text) => percentEncode(text, encoding, 'form')).join('=')).join('&'),
    contentType,
  });
}

const quote = (name: string) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

/** One part of a multipart body. `head` is its header lines. */
export interface Part {
  head: string;
  body: MultipartFile['body'];
}

/** Formats the header lines of the part `name`. */
export function formatPartHead(name: string, filename?: string, contentType?: string): string {
  if (/[\r\n]/.test(contentType ?? '')) throw new TypeError(`the content type of "${name}" contains a line break`);
  const disposition = `form-data; name=${quote(name)}${filename === undefined ? '' : `; filename=${quote(filename)}`}`;
  return `Content-Disposition: ${disposition}${contentType ? `\r\nContent-Type: ${contentType}` : ''}`;
}

function encodePart(name: string, value: NonNullable<MultipartValue>): Part {
  const isBytes = value instanceof Uint8Array || value instanceof Blob;
  if (!isBytes && !(typeof value === 'object' && 'body' in value))
    return { head: formatPartHead(name), body: formatFieldValue(name, value) };
  const { body, filename, contentType }: MultipartFile = isBytes ? { body: value } : value;
  const type = contentType || (body instanceof Blob && body.type) || 'application/octet-stream';
  return {
    head: formatPartHead(name, filename ?? (body instanceof File ? body.name : 'blob'), type),
    // An empty Blob, which is what a form's unused file input gives, needs no reading.
    body: body instanceof Blob ? (body.size ? body : Buffer.alloc(0)) : toBuffer(body),
  };
}

/** A `multipart/form-data` body: bytes, or a Blob when a part is one. */
export function createMultipartWriter(fields: Fields<MultipartValue>): BodyWriter {
  return createPartsWriter(toPairs(fields).map(([name, value]) => encodePart(name, value)));
}

/** A `multipart/form-data` body of `encodedParts`. */
export function createPartsWriter(encodedParts: readonly Part[]): BodyWriter {
  return (encoding) => {
    const parts = encodedParts.map(({ head, body }) => [
      encodeText(`${head}\r\n\r\n`, encoding),
      typeof body === 'string' ? encodeText(body, encoding) : body,
    ]);
    // A digest cannot occur in the content that it digests, and equal fields give equal bytes.
    const digest = crypto().createHash('sha256');
    for (const piece of parts.flat()) digest.update(piece instanceof Blob ? crypto().randomUUID() : piece);
    const boundary = `----spinneret${digest.digest('hex').slice(0, 32)}`;
    const pieces = parts.flatMap((part) => [Buffer.from(`--${boundary}\r\n`), ...part, Buffer.from('\r\n')]);
    pieces.push(Buffer.from(`--${boundary}--\r\n`));
    return {
      body: pieces.every((piece) => piece instanceof Uint8Array)
        ? Buffer.concat(pieces)
        : new Blob(pieces as (Buffer<ArrayBuffer> | Blob)[]),
      contentType: `multipart/form-data; boundary=${boundary}`,
    };
  };
}

/** A digest of the body without its multipart boundary. A body that cannot be read here equals no other. */
export function createBodyKey(body: RequestBody | undefined, contentType: string | null): string {
  if (body === undefined) return '';
  if (typeof body !== 'string' && !(body instanceof Uint8Array)) return crypto().randomUUID();
  if (body.length === 0) return '';
  const boundary = contentType?.match(/^multipart\/.*boundary="?([^";]+)/i)?.[1];
  const content = boundary ? toBuffer(body).toString('latin1').replaceAll(`--${boundary}`, '--') : body;
  return crypto().createHash('sha256').update(content).digest('base64url');
}
