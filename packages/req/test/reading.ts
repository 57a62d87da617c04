import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HttpResponse, req } from '@spinneret/req';

export const PAGE_URL = 'http://example.test/dir/page?x=1';

/** A response with this body. A null `type` leaves Content-Type out. */
export function respond(body, type = 'text/html', { url = PAGE_URL, headers = {} } = {}) {
  return new HttpResponse({ request: req.get(url), status: 200, headers: { 'content-type': type, ...headers }, body });
}

/** What a reader throws. */
export function errorOf(read) {
  try {
    read();
  } catch (error) {
    return error;
  }
  throw new Error('nothing was thrown');
}

/** The cases in a directory of html5lib `.dat` files, each a record of its `#sections`. */
export function html5libCases(directory, encoding) {
  const files = readdirSync(directory).filter((name) => name.endsWith('.dat'));
  return files.flatMap((file) =>
    readFileSync(join(directory, file), encoding)
      .split(/(?:^|\n)#data(?=\n)/)
      .slice(1)
      .map((text, index) => {
        const parts = text.split(
          /\n#(errors|new-errors|document-fragment|document|script-on|script-off|encoding)(?=\n|$)/,
        );
        const sections = { id: `${file}:${index + 1}`, data: parts[0].slice(1) };
        for (let at = 1; at < parts.length; at += 2) sections[parts[at]] = parts[at + 1].slice(1).replace(/\n+$/, '');
        return sections;
      }),
  );
}

/** A tree in html5lib's notation. */
export function dumpTree(parent, indent = '| ') {
  const prefixes = { 'http://www.w3.org/2000/svg': 'svg ', 'http://www.w3.org/1998/Math/MathML': 'math ' };
  const lines = parent.children.flatMap((node) => {
    if (node.type === 'text') return `${indent}"${node.data}"`;
    if (node.type === 'comment') return `${indent}<!-- ${node.data} -->`;
    if (node.type === 'directive') {
      const ids = node['x-publicId'] || node['x-systemId'] ? ` "${node['x-publicId']}" "${node['x-systemId']}"` : '';
      return `${indent}<!DOCTYPE ${node['x-name']}${ids}>`;
    }
    const attributes = (node.attributes ?? [])
      .map(({ name, prefix, value }) => [prefix ? `${prefix} ${name}` : name, value])
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, value]) => `${indent}  ${name}="${value}"`);
    const own = node.type === 'root' ? 'content' : `<${prefixes[node.namespace] ?? ''}${node.name}>`;
    return [indent + own, ...attributes, ...(node.children.length > 0 ? [dumpTree(node, `${indent}  `)] : [])];
  });
  return lines.join('\n');
}
