import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, it } from 'vitest';

const pages = [
  ...['.', 'bench', 'examples', 'packages/req', 'packages/spider'].map((directory) => join(directory, 'README.md')),
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
  'CHANGELOG.md',
];

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const nodesOf = (page) => flatten(fromMarkdown(readFileSync(page, 'utf8')));

/** The anchor that GitHub gives a heading. */
function anchorOf(heading) {
  const text = flatten(heading).reduce((all, node) => all + (node.value ?? ''), '');
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

function resolves(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(target)) return false;
  return !anchor || nodesOf(target).some((node) => node.type === 'heading' && anchorOf(node) === anchor);
}

it('has a file and a heading for every relative link in the manual', () => {
  const links = pages.flatMap((page) =>
    nodesOf(page).flatMap(({ url }) => (url && !URL.canParse(url) ? [{ page, url }] : [])),
  );
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(({ page, url }) => !resolves(page, url))).toEqual([]);
});
