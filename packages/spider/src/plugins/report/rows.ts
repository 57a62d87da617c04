import { isSecretName, redactUrl } from '@spinneret/req';
import type { Change } from '../../model/change.js';
import type { Failure } from '../../model/task.js';
import type { ChangeRow, ItemRow, UrlRow } from './report-data.js';

const MASK = '***';
const MAX_TEXT_LENGTH = 500;
/** Redaction reads past `MAX_TEXT_LENGTH`, so that truncation does not hide the `@` after a password from it. */
const MAX_REDACTED_LENGTH = 8192;
const MAX_ITEM_FIELDS = 30;
const MAX_CHANGE_FIELDS = 4;
/** The start of `name=value`, `name: value` or `"name":"value"`, and the value in a lookahead. */
const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,60})["']? ?[:=] ?(?=("[^"]*"|'[^']*'|(?:Bearer |Basic )?[^\s"'&,;#]+))/g;

const truncateText = (text: string) => (text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text);

function maskUrls(text: string): string {
  return text
    .slice(0, MAX_REDACTED_LENGTH)
    .replace(/[^\s"<>]+/g, (word) => redactUrl(word.replace(/:\/\/[^/?#]*@/g, `://${MASK}@`)));
}

function maskAssignments(text: string): string {
  let [masked, offset] = ['', 0];
  for (const { 0: prefix, 1: name = '', 2: value = '', index } of text.matchAll(ASSIGNMENT)) {
    // In a sentence, "code: 500" is not a credential.
    if (index < offset || /^(?:code|key): ?$/i.test(prefix) || !isSecretName(name)) continue;
    masked += text.slice(offset, index + prefix.length) + MASK;
    offset = index + prefix.length + value.length;
  }
  return masked + text.slice(offset);
}

/** Redacts the URLs in `text`, and truncates it. */
export const redactUrls = (text: string): string => truncateText(maskUrls(text));

/** Like `redactUrls`, and also redacts each value that follows a secret name. */
export const redactText = (text: string): string => truncateText(maskAssignments(maskUrls(text)));

/** Formats the value of the key `name`, with secret keys redacted at any depth. */
function formatValue(name: string, value: unknown): string {
  if (value === null || value === undefined || value === '') return '';
  if (isSecretName(name)) return MASK;
  if (typeof value === 'string') return redactText(value);
  const redactEntry = (key: string, entry: unknown) => {
    if (isSecretName(key)) return MASK;
    return typeof entry === 'string' ? redactText(entry) : entry;
  };
  return truncateText(JSON.stringify(value, redactEntry));
}

const listFields = (item: unknown) => Object.entries(item instanceof Object ? item : { value: item });

export function createItemRow(item: unknown): ItemRow {
  const fields = listFields(item).slice(0, MAX_ITEM_FIELDS);
  return fields.map(([name, value]) => [redactUrls(name), formatValue(name, value)]);
}

/** `keyName` names the fields that the change's `key` is read from. */
export function createChangeRow({ change, key, item, previous, changedFields }: Change, keyName: string): ChangeRow {
  const [values, previousValues] = [new Map(listFields(item)), new Map(listFields(previous))];
  const names = changedFields?.slice(0, MAX_ITEM_FIELDS) ?? [...values.keys()].slice(0, MAX_CHANGE_FIELDS);
  const isSecretKey = values.entries().some(([name, value]) => value === key && isSecretName(name));
  return {
    change,
    key: isSecretKey || keyName.split(',').some(isSecretName) ? MASK : formatValue('', key),
    fields: names.map((name) => ({
      name: redactUrls(name),
      value: formatValue(name, values.get(name)),
      previous: changedFields && formatValue(name, previousValues.get(name)),
    })),
  };
}

export function createFailureRow({ url, code, status, reason, message, referrer = '', attempts }: Failure): UrlRow {
  const text = redactText(reason ?? message) + (attempts > 1 ? ` (${attempts} attempts)` : '');
  return [code === 'HTTP_STATUS' && status ? `HTTP ${status}` : code, redactUrls(url), redactUrls(referrer), text];
}
