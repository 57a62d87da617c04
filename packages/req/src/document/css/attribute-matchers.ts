import type { AttributeSelector } from 'css-what';
import type { Matcher } from './matcher.js';

/** The attributes whose values HTML compares without regard to case. */
const CASE_INSENSITIVE = new Set(
  `accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer dir
  direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref noresize
  noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype vlink`.split(
    /\s+/,
  ),
);

function createValueTest(action: string, expected: string): (value: string) => boolean {
  if (action === 'equals' || action === 'not') return (value) => value === expected;
  if (action === 'hyphen') return (value) => value === expected || value.startsWith(`${expected}-`);
  if (action === 'element') {
    if (/\s/.test(expected)) return () => false;
    const pattern = new RegExp(`(?:^|\\s)${RegExp.escape(expected)}(?:$|\\s)`);
    return (value) => pattern.test(value);
  }
  if (expected === '') return () => false;
  if (action === 'start') return (value) => value.startsWith(expected);
  return action === 'end' ? (value) => value.endsWith(expected) : (value) => value.includes(expected);
}

export function compileAttribute(selector: AttributeSelector, isXml: boolean): Matcher {
  const action: string = selector.action;
  const name = isXml ? selector.name : selector.name.toLowerCase();
  if (action === 'exists') return (document, node) => document.hasAttribute(node, name);
  if (action === 'not' && selector.value === '') return (document, node) => !!document.getAttribute(node, name);
  const ignoresCase =
    selector.ignoreCase === true || (selector.ignoreCase === null && !isXml && CASE_INSENSITIVE.has(name));
  const expected = ignoresCase ? selector.value.toLowerCase() : selector.value;
  const testValue = createValueTest(action, expected);
  const canSearchBytes = !ignoresCase && /^[ -~]+$/.test(expected);
  const matches: Matcher = (document, node) => {
    if (canSearchBytes && !document.mayAttributeInclude(node, name, expected)) return false;
    const value = document.getAttribute(node, name);
    return value !== undefined && testValue(ignoresCase ? value.toLowerCase() : value);
  };
  return action === 'not' ? (document, node) => !matches(document, node) : matches;
}
