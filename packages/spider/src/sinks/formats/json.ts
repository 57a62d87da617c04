import { tryOrUndefined } from '../../platform/errors.js';
import { BOM, detectLineLayout, type Format } from './format.js';

/** One item a line. */
export const jsonl: Format = {
  createLayout: ({ bom }) => ({ prefix: bom ? BOM : '', trailer: '' }),

  detectLayout(file) {
    if (/^\s*[[{]\s*[\r\n]/.test(file.head)) throw new Error('it holds one JSON document, not an item on each line');
    return detectLineLayout(file);
  },

  encode(items, layout) {
    const text = `${layout.prefix}${items.join('\n')}\n`;
    Object.assign(layout, { prefix: '', trailer: '' });
    return text;
  },

  isFragment: (text) => /^\{[^\r\n]*$/.test(text) && tryOrUndefined(() => JSON.parse(text)) === undefined,
};

/** One array. */
export const json: Format = {
  createLayout: ({ bom }) => ({ prefix: `${bom ? BOM : ''}[\n`, trailer: `${bom ? BOM : ''}[]\n` }),

  detectLayout({ head, tail }) {
    const closed = tail.trimEnd();
    if (!head.trimStart().startsWith('[') || !closed.endsWith(']')) throw new Error('it is not a complete JSON array');
    const body = closed.slice(0, -1).trimEnd();
    return { prefix: /[[,]$/.test(body) ? '\n' : ',\n', trailer: tail.slice(body.length) };
  },

  encode(items, layout) {
    const text = layout.prefix + items.join(',\n');
    Object.assign(layout, { prefix: ',\n', trailer: '\n]\n' });
    return text;
  },
};
