import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';

const OK = 'HTTP/1.1 200 OK\r\n';
const SIZED = 'Content-Length: 5\r\n\r\nhello';
const CHUNKED = 'Transfer-Encoding: chunked\r\n\r\n';
const CHUNKS = '2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n';
const toBytes = (buffer) => buffer.toString('latin1');
const GZIP = toBytes(gzipSync('hello'));
const encode = (coding, body) => `${OK}Content-Encoding: ${coding}\r\nContent-Length: ${body.length}\r\n\r\n${body}`;

/** Malformed responses whose body is "hello", with the value of X-Test if they have one. Each char is a byte. */
export const MALFORMED_RESPONSES = {
  'LF-only line ends': ['HTTP/1.1 200 OK\nX-Test: a\nContent-Length: 5\n\nhello', 'a'],
  'mixed line ends': [`${OK}X-Test: a\nContent-Length: 5\r\n\nhello`, 'a'],
  'a bare CR between headers': [`${OK}X-Other: b\rX-Test: a\r\n${SIZED}`, 'a'],
  'a folded header': [`${OK}X-Test: a\r\n  b\r\n\tc\r\n${SIZED}`, 'a b c'],
  'a folded Content-Length': [`${OK}Content-Length:\r\n 5\r\n\r\nhello`],
  'a space before the colon': [`${OK}X-Test : a\r\nContent-Length\t: 5\r\n\r\nhello`, 'a'],
  'a control byte in a value': [`${OK}X-Test: a\x01b\x7f\r\n${SIZED}`, 'a\x01b\x7f'],
  'a line without a colon': [`${OK}Warning - deprecated\r\nX-Test: a\r\n${SIZED}`, 'a'],
  'a space in a name, and an empty name': [`${OK}X Other: b\r\n: c\r\nX-Test: a\r\n${SIZED}`, 'a'],
  'an unsolicited 100': [`HTTP/1.1 100 Continue\r\n\r\n${OK}${SIZED}`],
  'two 100s with headers': [`${'HTTP/1.1 100 Continue\nX-Test: interim\n\n'.repeat(2)}${OK}${SIZED}`],
  'blanks after Content-Length': [`${OK}Content-Length: 5  \r\n\r\nhello`],
  'two equal Content-Lengths': [`${OK}Content-Length: 5\r\n${SIZED}`],
  'a list of equal Content-Lengths': [`${OK}Content-Length: 5, 5\r\n\r\nhello`],
  'Content-Length before chunked': [`${OK}Content-Length: 2\r\n${CHUNKED}${CHUNKS}`],
  'Content-Length after chunked': [`${OK}Transfer-Encoding: chunked\r\nContent-Length: 900\r\n\r\n${CHUNKS}`],
  'chunked twice': [`${OK}Transfer-Encoding: chunked\r\n${CHUNKED}${CHUNKS}`],
  'Content-Length with identity': [`${OK}Transfer-Encoding: identity\r\n${SIZED}`],
  'spaces after chunk sizes': [`${OK}${CHUNKED}2 \r\nhe\r\n3  \r\nllo\r\n0 \r\n\r\n`],
  'LF-only chunks': [`${OK}${CHUNKED}2\nhe\n3\nllo\n0\n\n`],
  'a lower-case status line': [`http/1.1 200 ok\r\n${SIZED}`],
  'two spaces before the status': [`HTTP/1.1  200  OK\r\n${SIZED}`],
  'a BOM before the status line': [`\xef\xbb\xbf${OK}${SIZED}`],
  'more body than Content-Length': [`${OK}${SIZED} and more`],
  'a second response': [`${OK}${SIZED}${OK}Content-Length: 5\r\n\r\nother`],
};

/** Valid or harmless responses whose body is "hello", and whose connection can be reused. */
export const REUSABLE_RESPONSES = {
  'Content-Length': [`${OK}X-Test: caf\xc3\xa0\r\n${SIZED}`, 'caf\xc3\xa0'],
  'no reason phrase': [`HTTP/1.1 200\r\n${SIZED}`],
  'a tab before Content-Length': [`${OK}Content-Length:\t5\r\n\r\nhello`],
  'blanks around a value': [`${OK}X-Test: \t a b \t \r\n${SIZED}`, 'a b'],
  'an empty value': [`${OK}X-Test:\r\n${SIZED}`, ''],
  'blanks around chunked': [`${OK}Transfer-Encoding:\tChunked \r\n\r\n${CHUNKS}`],
  'an offer to upgrade': [`${OK}Upgrade: h2,h2c\r\nConnection: Upgrade, Keep-Alive\r\n${SIZED}`],
  chunks: [`${OK}${CHUNKED}${CHUNKS}`],
  'chunk extensions and trailers': [`${OK}${CHUNKED}005;a="b c"\r\nhello\r\n0\r\nX-Trailer: t\r\n\r\n`],
  'early hints': [`HTTP/1.1 103 Early Hints\r\nX-Test: interim\r\n\r\n${OK}${SIZED}`],
  'an empty line before the status line': [`\r\n${OK}${SIZED}`],
  'a 40 KB header': [`${OK}X-Other: ${'x'.repeat(40_000)}\r\n${SIZED}`],
  'text after gzip': [encode('gzip', `${GZIP}<!-- served in 0.1 s -->`)],
  'one byte after gzip': [encode('gzip', `${GZIP}\n`)],
  'NULs after gzip': [encode('gzip', `${GZIP}\0\0\0\0`)],
  'gzip without its trailer': [encode('gzip', GZIP.slice(0, -8))],
  'text after deflate': [encode('deflate', `${toBytes(deflateSync('hello'))}<!-- cached -->`)],
  'text after Brotli': [encode('br', `${toBytes(brotliCompressSync('hello'))}<!-- cached -->`)],
  'text after zstd': [encode('zstd', `${toBytes(zstdCompressSync('hello'))}<!-- cached -->`)],
};

/** Responses whose body is "hello" once the connection has closed. */
export const CLOSE_DELIMITED_RESPONSES = {
  'no length': [`${OK}\r\nhello`],
  'HTTP/1.0': ['HTTP/1.0 200 OK\n\nhello'],
  'a Content-Length that is no number': [`${OK}Content-Length: five\r\n\r\nhello`],
  'a negative Content-Length': [`${OK}Content-Length: -1\r\n\r\nhello`],
};

/** Responses that fail, with the error code. */
export const INVALID_RESPONSES = {
  'two different Content-Lengths': [`${OK}Content-Length: 2\r\n${SIZED}`, 'NETWORK'],
  'a list of different Content-Lengths': [`${OK}Content-Length: 5, 2\r\n\r\nhello`, 'NETWORK'],
  'different Content-Lengths with chunked': [`${OK}Content-Length: 1, 2\r\n${CHUNKED}${CHUNKS}`, 'NETWORK'],
  'a NUL in a value': [`${OK}X-Test: a\0b\r\n${SIZED}`, 'NETWORK'],
  'less body than Content-Length': [`${OK}Content-Length: 9\r\n\r\nhello`, 'NETWORK'],
  'less body than a repaired Content-Length': ['HTTP/1.1 200 OK\nContent-Length : 9\n\nhello', 'NETWORK'],
  'no last chunk': [`${OK}${CHUNKED}5\r\nhello\r\n`, 'NETWORK'],
  'a chunk longer than its size': [`${OK}${CHUNKED}2\r\nhello\r\n0\r\n\r\n`, 'NETWORK'],
  'a chunk size with 0x': [`${OK}${CHUNKED}0x5\r\nhello\r\n0\r\n\r\n`, 'NETWORK'],
  'a plain body labelled chunked': [`${OK}${CHUNKED}hello\n`, 'NETWORK'],
  'no status line': ['<html>hello</html>\n', 'NETWORK'],
  'no status code': [`HTTP/1.1 OK\r\n${SIZED}`, 'NETWORK'],
  'a head that ends early': [`${OK}X-Test: a`, 'NETWORK'],
  'only a 100': ['HTTP/1.1 100 Continue\r\n\r\n', 'NETWORK'],
  'a 300 KB header': [`${OK}X-Other: ${'x'.repeat(300_000)}\r\n${SIZED}`, 'NETWORK'],
  'gzip that ends in its data': [encode('gzip', GZIP.slice(0, -11)), 'NETWORK'],
  'gzip with a wrong checksum': [encode('gzip', `${GZIP.slice(0, -8)}\0\0\0\0\x05\0\0\0`), 'PARSE'],
  'plain text labelled gzip': [encode('gzip', 'hello, plain text'), 'PARSE'],
};
