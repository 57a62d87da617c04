import { globSync, readFileSync } from 'node:fs';
import { fromMarkdown } from 'mdast-util-from-markdown';

export const MANUAL_PAGES = globSync(['README.md', 'packages/*/README.md', 'docs/*.md']);

/** Returns the fenced blocks of `page`. `fileName` is set if the preceding paragraph says "save this as `NAME`". */
export function readCodeBlocks(page: string) {
  const markdown = readFileSync(page, 'utf8');
  return fromMarkdown(markdown).children.flatMap((node, index, nodes) => {
    if (node.type !== 'code') return [];
    const { start, end } = nodes[index - 1]?.position ?? {};
    const fileName = /save\s+this\s+as\s+`([^`]+)`/i.exec(markdown.slice(start?.offset, end?.offset))?.[1];
    return [{ language: node.lang, code: node.value, fileName }];
  });
}

/** Splits the shell block `code` into commands, with their continuation lines. */
export const splitCommands = (code: string) => code.split(/(?<!\\)\n/);
