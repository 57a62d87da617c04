// The HTML standard's "constructing the entry list".
import type { IndexedDocument } from '../document/indexed-document.js';
import type { Attributes } from '../document/node-arrays.js';
import { collapseSpaces } from '../document/text.js';
import type { MultipartValue } from './body.js';

export type Entry = [name: string, value: NonNullable<MultipartValue>];

/** A form control or an option. */
export interface Control {
  document: IndexedDocument;
  node: number;
  name: string;
  attribs: Attributes;
}

const CONTROLS = ['input', 'button', 'select', 'textarea'];
const NO_FILE = { body: '', filename: '' };

/** A control's type in lower case; for a `select` or `textarea`, its name. */
export function getControlType({ name, attribs }: Control): string {
  const type = attribs.type?.toLowerCase();
  if (name === 'button') return type === 'reset' || type === 'button' ? type : 'submit';
  return name === 'input' ? (type ?? 'text') : name;
}

export const isSubmitButton = (control: Control): boolean => ['submit', 'image'].includes(getControlType(control));

function createControl(document: IndexedDocument, node: number): Control {
  return { document, node, name: document.getTagName(node) as string, attribs: document.getAttributes(node) };
}

/** Returns the nearest ancestor of `control` that passes `test`, or -1. `child` is the ancestor's child on the path. */
function findAncestor({ document, node }: Control, test: (ancestor: number, child: number) => boolean): number {
  for (let child = node; child > 0; child = document.getParent(child)) {
    if (test(document.getParent(child), child)) return document.getParent(child);
  }
  return -1;
}

function findInheritedDirection(control: Control): string | undefined {
  const { document } = control;
  return document.getAttribute(
    findAncestor(control, (ancestor) => document.hasAttribute(ancestor, 'dir')),
    'dir',
  );
}

/** Whether a control is disabled, itself or by a `fieldset` whose first `legend` it is outside. */
export function isDisabled(control: Control): boolean {
  const { document } = control;
  const isLegend = (node: number): boolean => document.getTagName(node) === 'legend';
  const disablesChild = (parent: number, child: number): boolean =>
    document.getTagName(parent) === 'fieldset' &&
    document.hasAttribute(parent, 'disabled') &&
    !(isLegend(child) && document.getChildren(parent).find(isLegend) === child);
  return 'disabled' in control.attribs || findAncestor(control, disablesChild) >= 0;
}

/** The controls that a form owns, in document order, wherever in the page they are. */
export function findControls(document: IndexedDocument, form: number): Control[] {
  const id = document.getAttribute(form, 'id');
  const controls: Control[] = [];
  let firstWithId: number | undefined;
  for (let node = 1; node < document.nodeCount; node++) {
    const name = document.getTagName(node) ?? '';
    if (id && firstWithId === undefined && document.getAttribute(node, 'id') === id) firstWithId = node;
    if (CONTROLS.includes(name)) controls.push(createControl(document, node));
    if (name === 'template' || name === 'datalist') node = document.getEnd(node) - 1;
  }
  return controls.filter((control) => {
    if ('form' in control.attribs) return control.attribs.form === id && firstWithId === form;
    const ownerStart = document.formOwners?.get(document.starts[control.node] as number);
    if (ownerStart !== undefined) return ownerStart === document.starts[form];
    return findAncestor(control, (ancestor) => document.getTagName(ancestor) === 'form') === form;
  });
}

function selectedValues(select: Control): string[] {
  const { document } = select;
  const options = document.select('option', select.node).map((node) => createControl(document, node));
  const isDisabledGroup = (node: number): boolean =>
    document.getTagName(node) === 'optgroup' && document.hasAttribute(node, 'disabled');
  const isEnabled = (option: Control): boolean =>
    !('disabled' in option.attribs) && findAncestor(option, isDisabledGroup) < 0;
  let selected = options.filter(({ attribs }) => 'selected' in attribs);
  if (!('multiple' in select.attribs)) {
    const isDropDown = !(Number.parseInt(select.attribs.size ?? '', 10) > 1);
    selected = selected.length > 0 || !isDropDown ? selected.slice(-1) : options.filter(isEnabled).slice(0, 1);
  }
  return selected.filter(isEnabled).map(({ attribs, node }) => attribs.value ?? collapseSpaces(document.getText(node)));
}

/** The value of a slider that states none: half way along, on a step. */
function middleOfRange({ attribs }: Control): string {
  const min = Number(attribs.min) || 0;
  const max = Math.max(min, Number(attribs.max || 100));
  const step = Number(attribs.step) || 1;
  return String(Number((min + Math.round((max - min) / 2 / step) * step).toPrecision(15)));
}

function inputValue(input: Control, type: string): string {
  const { value = '' } = input.attribs;
  if (type === 'hidden') return value;
  if (type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : '#000000';
  if (type === 'number' || type === 'range') {
    if (/^-?(\d+|\d*\.\d+)(e[+-]?\d+)?$/i.test(value)) return value;
    return type === 'range' ? middleOfRange(input) : '';
  }
  const line = value.replace(/[\r\n]/g, '');
  return type === 'url' || type === 'email' ? line.trim() : line;
}

function valuesOf(control: Control, type: string): Entry[1][] {
  const { attribs } = control;
  if (control.name === 'select') return selectedValues(control);
  if (control.name === 'textarea') return [control.document.getText(control.node)];
  if (type === 'checkbox' || type === 'radio') return 'checked' in attribs ? [attribs.value ?? 'on'] : [];
  if (type === 'submit') return [attribs.value ?? (control.name === 'input' ? 'Submit' : '')];
  if (type === 'reset' || type === 'button') return [];
  return [type === 'file' ? NO_FILE : inputValue(control, type)];
}

/** The names and values that these controls send when `submitter` is clicked. */
export function buildEntries(controls: Control[], submitter: Control | undefined, encoding: string): Entry[] {
  const checkedRadios = controls.filter(
    (control) => getControlType(control) === 'radio' && 'checked' in control.attribs,
  );
  const lastChecked = new Map(checkedRadios.map((radio) => [radio.attribs.name, radio]));

  return controls.flatMap((control): Entry[] => {
    const type = getControlType(control);
    const { name, dirname, dir } = control.attribs;
    if (isDisabled(control) || (isSubmitButton(control) && control !== submitter)) return [];
    if (type === 'image') return ['x', 'y'].map((axis) => [name ? `${name}.${axis}` : axis, '0']);
    if (!name || (type === 'radio' && lastChecked.get(name) !== control)) return [];
    if (type === 'hidden' && name.toLowerCase() === '_charset_') {
      return [[name, encoding.replace(/^(utf|gbk|euc|iso|koi|ibm).*/, (label) => label.toUpperCase())]];
    }
    const entries = valuesOf(control, type).map((value): Entry => [name, value]);
    if (!dirname) return entries;
    const direction = dir ?? findInheritedDirection(control);
    return [...entries, [dirname, direction?.toLowerCase() === 'rtl' ? 'rtl' : 'ltr']];
  });
}
