import type { HttpResponse } from '@spinneret/req';
import { loadScriptReader } from './lazy.cjs';
import { isHtmlPage } from './response-kind.js';

/**
 * Options of `extractScriptData`.
 * @example extractScriptData(resp, { onError: (error) => console.warn(error.message) });
 */
export interface ScriptDataOptions {
  /** Called for each script or value that is left out because it is malformed or past a limit. */
  onError?(error: Error): void;
}

/**
 * Returns the data in a page's scripts, by name: JSON scripts by id, literals that are assigned to globals, Next.js
 * flight data as `__next_f`, and Nuxt payloads. Scripts are parsed and never evaluated. Every value is plain JSON.
 * @example const { __NEXT_DATA__, __INITIAL_STATE__ } = extractScriptData(resp);
 */
export function extractScriptData(resp: HttpResponse, options: ScriptDataOptions = {}): Record<string, unknown> {
  return isHtmlPage(resp) ? loadScriptReader().readScriptData(resp.document(), options) : {};
}
