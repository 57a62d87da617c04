import { type FlatDocument, getErrorMessage, parseJson } from '@spinneret/req';
import type { ScriptDataOptions } from '../script-data.js';
import { unwrapScript } from '../structured/json-ld.js';
import { readFlightData } from './flight.js';
import { findGlobalWrites, type GlobalWrite } from './globals.js';
import { readLiteral } from './literals.js';
import { readNuxtPayload } from './nuxt.js';
import { toPlainData } from './plain-data.js';

const JSON_TYPE = /^(?:application|text)\/(?:[\w.-]+[+-])?json$/;
const JAVASCRIPT_TYPE = /^(?:|module|(?:application|text)\/(?:x-)?(?:java|ecma)script)$/;
const FLIGHT_GLOBAL = '__next_f';

function applyWrite(values: Map<string, unknown>, { name, kind, expression }: GlobalWrite): void {
  const value = readLiteral(expression);
  if (value === undefined) return;
  if (kind === 'assign') values.set(name, value);
  else {
    const existing = values.getOrInsert(name, kind === 'push' ? [] : value);
    if (kind === 'push' && Array.isArray(existing)) existing.push(value);
  }
}

/** Returns the result of `extractScriptData` for `page`. */
export function readScriptData(page: FlatDocument, { onError }: ScriptDataOptions): Record<string, unknown> {
  const createReporter = (name: string) => (cause: unknown) =>
    onError?.(new Error(`cannot read the script data ${JSON.stringify(name)}: ${getErrorMessage(cause)}`, { cause }));
  const tryRead = (name: string, read: () => void): void => {
    try {
      read();
    } catch (error) {
      createReporter(name)(error);
    }
  };
  const globals = new Map<string, unknown>();
  const documents = new Map<string, unknown>();
  const sourceLengths = new Map<string, number>();
  for (const [index, node] of page.select('script').entries()) {
    const type = page.getAttribute(node, 'type')?.split(';')[0]?.trim().toLowerCase() ?? '';
    const id = page.getAttribute(node, 'id');
    const name = id && !documents.has(id) ? id : `script-${index}`;
    const source = page.getText(node).trim();
    if (source === '') continue;
    if (JAVASCRIPT_TYPE.test(type)) {
      tryRead(name, () => {
        for (const write of findGlobalWrites(source, type === 'module', createReporter(name))) {
          sourceLengths.set(
            write.name,
            (sourceLengths.get(write.name) ?? 0) + write.expression.end - write.expression.start,
          );
          tryRead(write.name, () => applyWrite(globals, write));
        }
      });
    } else if (JSON_TYPE.test(type) && (id || type !== 'application/ld+json')) {
      tryRead(name, () => {
        const value = parseJson(unwrapScript(source));
        const isNuxt = id === '__NUXT_DATA__' || page.getAttribute(node, 'data-nuxt-data') !== undefined;
        documents.set(name, isNuxt && Array.isArray(value) ? readNuxtPayload(value) : value);
        sourceLengths.set(name, source.length);
      });
    }
  }
  const entries: [string, unknown][] = [];
  for (const [name, value] of new Map([...globals, ...documents])) {
    const isFlight = name === FLIGHT_GLOBAL && Array.isArray(value);
    tryRead(name, () =>
      entries.push([
        name,
        isFlight ? readFlightData(value, createReporter(name)) : toPlainData(value, sourceLengths.get(name) ?? 0),
      ]),
    );
  }
  return Object.fromEntries(entries);
}
