// Wide cases that read one response. See cases.mjs for a case's keys.
import { req } from '@spinneret/req';
import { toMarkdown } from '@spinneret/spider';
import { range } from '../harness/sites.mjs';

export const repeat = (count, part) => range(count).map(part).join('\n');
export const html = (body) => `<!DOCTYPE html><html><head><title>Wide</title></head><body>${body}</body></html>`;
export const card = (i) => `<li class="card"><h2><a href="/p/${i}.html">Item ${i}</a></h2><p>Fine <b>silk</b></p></li>`;

/** 1 KB of Chinese in GBK, and of Russian in windows-1251. */
const GBK = Buffer.from(
  'd6a9d6ebd4dacaf7c9cfbde1cdf8a3accbfcb5c4cbbfbadccfb8a3acb5abcac7d2b2badcbde1cab5a1a3'.repeat(24),
  'hex',
);
const RUSSIAN = Buffer.from('cfe0f3ea20efebe5f2e5f220f1e5f2fc20ede020f1f2e0f0eeec20e4e5f0e5e2e52e20'.repeat(29), 'hex');
const legacy = (head, text) => (n) => Buffer.concat([Buffer.from(`<html>${head}<p>`), ...range(n).map(() => text)]);
const lengthInKb = (letter, bytesEach) => (resp) =>
  resp.text().includes(letter) && (resp.text().length * bytesEach) / 1000;

const cards = (n) => html(`<ul>${repeat(n, card)}</ul>`);
const feed = (n) =>
  `<?xml version="1.0"?><feed>${repeat(n, (i) => `<item id="${i}"><name>A &amp; ${i}</name></item>`)}</feed>`;
const books = (n) => JSON.stringify({ books: range(n).map((id) => ({ id, title: `Book ${id}`, price: id % 9 })) });
const table = (n) =>
  html(`<table><tr><th>Id<th>Name<th>Price${repeat(n, (i) => `<tr><td>${i}<td><a href="/${i}">A</a><td>9`)}</table>`);
const form = (n) =>
  html(`<form method="post">${repeat(n, (i) => `<label>F <input name="f${i}" value="${i}"></label>`)}</form>`);
const article = (n) =>
  html(`<main>${repeat(n, (i) => `<h2>Part ${i}</h2><p>Some <em>fine</em> silk.</p><ul>${card(i)}</ul>`)}</main>`);

/** Name, unit, usual size, file, its content, the library's reader, the flags of `spinneret get`. */
const READERS = [
  ['charset-declared', 'KB', 500, 'a.html', legacy('<meta charset="gbk">', GBK), lengthInKb('蜘', 2), []],
  ['charset-detected', 'KB', 500, 'a.html', legacy('', GBK), lengthInKb('蜘', 2), []],
  ['charset-single-byte', 'KB', 500, 'a.html', legacy('', RUSSIAN), lengthInKb('П', 1), []],
  ['links', 'link', 10_000, 'a.html', cards, (resp) => resp.links().length, ['--css', 'a@href']],
  [
    'css',
    'match',
    5000,
    'a.html',
    cards,
    (resp) => resp.html()('ul > li.card h2').length,
    ['--css', 'ul > li.card h2'],
  ],
  [
    'xpath',
    'match',
    5000,
    'a.html',
    cards,
    (resp) => resp.xpath('//li[@class="card"]//a/@href').length,
    ['--xpath', '//li[@class="card"]//a/@href'],
  ],
  ['xpath-siblings', 'match', 2000, 'a.html', cards, (resp) => resp.xpath('//li/following-sibling::li[1]').length + 1],
  ['xpath-xml', 'item', 5000, 'a.xml', feed, (resp) => resp.xpath('//item/name').length, ['--xpath', '//item/name']],
  ['xml', 'item', 5000, 'a.xml', feed, (resp) => resp.xml().feed.item.length],
  [
    'json-path',
    'value',
    10_000,
    'a.json',
    books,
    (resp) => resp.jsonPath('$..books[?@.price < 10].title').length,
    ['--json-path', '$..books[?@.price < 10].title'],
  ],
  ['table', 'row', 2000, 'a.html', table, (resp) => resp.table().length, ['--table']],
  ['form', 'field', 1000, 'a.html', form, (resp) => new URLSearchParams(String(resp.form().body)).size],
  [
    'markdown',
    'section',
    1000,
    'a.html',
    article,
    (resp) => toMarkdown(resp).split('## Part').length - 1,
    ['--markdown'],
  ],
];

export const reading = READERS.map(([name, unit, size, file, content, read, flags]) => ({
  name,
  unit,
  size,
  files: (n) => ({ [file]: content(n) }),
  library: async ({ origin }) => read(await req.get(`${origin}/${file}`).do()),
  command: flags && (({ origin }) => ['get', `${origin}/${file}`, ...flags]),
}));
