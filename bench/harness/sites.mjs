// The sites. Each function makes its files, once, and says how nginx is to serve them.
import {
  existsSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { page } from './page.mjs';
import { BENCH, OUT } from './paths.mjs';

export const DOCS = {
  python: '/usr/share/doc/python3.11/html',
  postgresql: '/usr/share/doc/postgresql-doc-15/html',
  sqlite: '/usr/share/doc/sqlite3',
};

export const range = (length) => Array.from({ length }, (_, index) => index);
const indexOf = (paths) => ['index.html', page(0, paths)];
const htmlIn = (dir) => readdirSync(dir, { recursive: true }).filter((path) => path.endsWith('.html'));

/** `files` gives `[path, content]` pairs; content of `{ link }` makes a symbolic link. */
export function folder(name, files) {
  const root = join(OUT, 'sites', name);
  if (existsSync(root)) return root;
  const part = `${root}.part`;
  rmSync(part, { recursive: true, force: true });
  mkdirSync(part, { recursive: true });
  for (const [file, content] of files()) {
    const path = join(part, file);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content.link === 'string') symlinkSync(content.link, path);
    else writeFileSync(path, content);
  }
  renameSync(part, root);
  return root;
}

/** Three links of each page form a tree that reaches every page; six more are scattered. */
export function shop(pages) {
  const path = (number) => (number % pages === 0 ? 'index.html' : `products/${number % pages}.html`);
  const related = (number) =>
    range(9).map((link) => (link < 3 ? number * 3 + link + 1 : (number + link) * 7919 * link));
  const file = (number) => [
    path(number),
    page(
      number,
      related(number).map((to) => `/${path(to)}`),
    ),
  ];
  return { root: folder(`shop-${pages}`, () => range(pages).map(file)) };
}

/** The same five pages on every host, as a chain, so that a crawler with one queue for each host gains nothing. */
export function slowHosts(hosts) {
  const path = (number) => (number % 5 === 0 ? 'index.html' : `${number}.html`);
  const file = (number) => [
    path(number),
    page(
      number,
      range(9).map((link) => `/${path(link % (number + 2))}`),
    ),
  ];
  return { root: folder('chain', () => range(5).map(file)), hosts, latencyMs: 50 };
}

/** Compressed beforehand, so that nginx does not compete for the processor. */
export function gzipped(dir) {
  const both = (path) => [
    [path, { link: join(dir, path) }],
    [`${path}.gz`, gzipSync(readFileSync(join(dir, path)))],
  ];
  return { root: folder('gzipped', () => htmlIn(dir).flatMap(both)), gzip: true };
}

export function copies(dir, count) {
  const index = indexOf(range(count).map((copy) => `/${copy}/index.html`));
  return {
    root: folder(`copies-${count}${dir.replaceAll('/', '-')}`, () => [
      index,
      ...range(count).map((copy) => [`${copy}`, { link: dir }]),
    ]),
  };
}

const RELATIVE_LINK = /(<(?:a|area|i?frame)\s[^>]*?\b(?:href|src)\s*=\s*["']?)(?!["'\s]|https?:\/\/\w)/gi;
const REFRESH = /(http-equiv\s*=\s*["']?)refresh/gi;

/** Moves the relative links of a saved page out of scope, or all would be 404s, and disables its meta refresh. */
function isolatePage(bytes) {
  const html = bytes.toString('latin1').replace(RELATIVE_LINK, '$1http://elsewhere.invalid/');
  return Buffer.from(html.replace(REFRESH, '$1ignored'), 'latin1');
}

/** htmlparser-benchmark's pages from the open web. */
export function wild() {
  const dir = resolve(BENCH, '../node_modules/htmlparser-benchmark/files');
  const file = (path) => [path, isolatePage(readFileSync(join(dir, path)))];
  return { root: folder('wild', () => [indexOf(htmlIn(dir)), ...htmlIn(dir).map(file)]) };
}

/** `count` copies of the `pages/*.html.gz` files of each data set directory. */
export function labelledPages(directories, count) {
  const paths = directories.flatMap((directory) => globSync(join(directory, 'pages/*.html.gz'))).sort();
  const createCopies = (path, index) => {
    const body = isolatePage(gunzipSync(readFileSync(path)));
    return range(count).map((copy) => [`${copy}/${index}.html`, body]);
  };
  const createFiles = () => {
    const files = paths.flatMap(createCopies);
    return [indexOf(files.map(([path]) => `/${path}`)), ...files];
  };
  return { root: folder(`labelled-${count}`, createFiles) };
}

/** Answers every path with 1 KB of JSON. */
export function api() {
  const user = (id) => ({ id, name: `User ${id}`, email: `user${id}@example.org`, active: true, tags: ['a', 'b'] });
  const body = JSON.stringify({ ok: true, users: range(12).map(user) });
  return { locations: `location / { default_type application/json; return 200 '${body}'; }` };
}

/** Answers every path, on every host, with an empty page. */
export const blank = (hosts) => ({ hosts, locations: 'location / { return 200 " "; }' });
