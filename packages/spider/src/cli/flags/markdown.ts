import { checkSelector, getErrorMessage } from '@spinneret/req';
import type { Command } from 'commander';
import type { MarkdownOptions } from '../../extract/markdown.js';
import { createUsageError } from '../../model/errors.js';
import { collectValues } from './definitions.js';

export interface MarkdownFlags {
  markdown?: boolean;
  exclude?: string[];
  links: boolean;
  images: boolean;
}

/** Adds the flags that modify `--markdown` to `command`. */
export function addMarkdownFlags(command: Command): Command {
  return command
    .option('--exclude <selector>', 'with --markdown, leave out these elements (repeatable)', collectValues)
    .option('--no-links', 'with --markdown, keep only the text of links')
    .option('--no-images', 'with --markdown, leave out images');
}

/** Returns the options of `toMarkdown`, or undefined without `--markdown`. Throws if a flag is invalid. */
export function getMarkdownOptions({ markdown, exclude, links, images }: MarkdownFlags): MarkdownOptions | undefined {
  if (!markdown) {
    const flag = exclude ? '--exclude' : !links ? '--no-links' : !images && '--no-images';
    if (flag) throw createUsageError(`${flag} needs --markdown${exclude ? '; to skip URLs, use --deny' : ''}`);
    return undefined;
  }
  try {
    for (const selector of exclude ?? []) checkSelector(selector);
  } catch (error) {
    throw createUsageError(`--exclude: ${getErrorMessage(error)}`);
  }
  return { exclude, links, images };
}
