import * as reqLibrary from '@spinneret/req';
import type { Spider } from '../api/spider.js';
import * as spiderLibrary from '../index.js';
import { createUsageError } from '../model/errors.js';

/** Whether `file` is a rules file rather than a script. Throws, naming `command`, if it is neither. */
export function isRulesFile(file: string, command: string): boolean {
  if (/\.[cm]?[jt]s$/i.test(file)) return false;
  if (/\.(ya?ml|json)$/i.test(file)) return true;
  throw createUsageError(`${command} takes a .ts or .js spider, or a .yaml or .json rules file, not "${file}"`);
}

export const isSpider = (value: unknown): value is Spider => value instanceof Object && 'seedTask' in value;

/**
 * Runs a script on this copy of the libraries, under either of their names, and returns its default export.
 * @param replacedExports Replace the spider library's exports of the same names.
 */
export async function loadScript(filename: string, source: string, replacedExports?: object): Promise<unknown> {
  const { createJiti } = await import('jiti');
  const libraries = ['@spinneret', 'spinneret'].flatMap((scope) => [
    [`${scope}/req`, reqLibrary],
    [`${scope}/spider`, replacedExports ? { ...spiderLibrary, ...replacedExports } : spiderLibrary],
  ]);
  const jiti = createJiti(filename, { virtualModules: Object.fromEntries(libraries), interopDefault: true });
  // By default, jiti passes JavaScript to Node, and runs it a second time if it throws.
  const exports = await jiti.evalModule(source, { filename, async: true, forceTranspile: true });
  return Object(exports).default ?? exports;
}
