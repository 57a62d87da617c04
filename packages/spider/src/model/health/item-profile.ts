import type { FieldType } from './health.js';

/** Bounds the profile of items whose keys come from scraped text. */
const MAX_FIELDS = 1000;
const MAX_NESTED_FIELDS = 500;
/** The greatest number of segments in a dotted path. */
const MAX_DEPTH = 4;
/** Of a list of records, only this many are read. */
const MAX_LIST_ENTRIES = 20;

export interface FieldProfile {
  /** The number of filled values of each type. */
  counts: Partial<Record<FieldType, number>>;
  /** A page with an item in which the field is empty. */
  emptyExample?: string;
}

/** A summary of the items of a pass, as plain JSON. */
export interface ItemProfile {
  itemCount: number;
  fields: [name: string, field: FieldProfile][];
  /** A page with an item, which is an example for a field that no item has. */
  example?: string;
  /** Set if it lacks nested fields, because there are too many. */
  isTruncated?: boolean;
}

function getFieldType(value: unknown): FieldType | undefined {
  if (value === null || value === '') return undefined;
  if (Array.isArray(value)) return value.length > 0 ? 'list' : undefined;
  return typeof value as FieldType;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A field of a profiler, with its nested fields by key, so that reading an item builds no path. */
interface FieldNode {
  path: string;
  profile: FieldProfile;
  children?: Map<string, FieldNode>;
  /** The number of the last item in which it was filled. A field in a list of records counts once for each item. */
  lastFilledItem: number;
}

/** Accumulates an `ItemProfile`. Nested fields are named by their dotted path. */
export class ItemProfiler {
  readonly #fields = new Map<string, FieldNode>();
  readonly #nestedFields: FieldNode[] = [];
  #itemCount = 0;
  #example: string | undefined;

  /** Adds `item`, a parsed JSON value, from the page `url`. */
  addItem(item: unknown, url?: string): void {
    this.#itemCount++;
    if (!isRecord(item)) return;
    const example = url ?? (typeof item.url === 'string' ? item.url : undefined);
    this.#example ??= example;
    this.#addRecord(item, undefined, 1, example);
  }

  getProfile(): ItemProfile {
    const fields = [...this.#fields.values(), ...this.#nestedFields];
    return {
      itemCount: this.#itemCount,
      fields: fields.map(({ path, profile }) => [path, profile]),
      example: this.#example,
      isTruncated: this.#nestedFields.length >= MAX_NESTED_FIELDS || undefined,
    };
  }

  #addRecord(record: Record<string, unknown>, parent: FieldNode | undefined, depth: number, example?: string): void {
    const siblings = parent ? parent.children : this.#fields;
    for (const name in record) {
      const field = siblings?.get(name) ?? this.#createField(name, parent);
      if (!field) continue;
      const value = record[name];
      const type = getFieldType(value);
      const { profile } = field;
      if (!type) profile.emptyExample ??= example;
      else if (field.lastFilledItem !== this.#itemCount) {
        field.lastFilledItem = this.#itemCount;
        profile.counts[type] = (profile.counts[type] ?? 0) + 1;
      }
      if (typeof value !== 'object' || depth === MAX_DEPTH) continue;
      if (isRecord(value)) this.#addRecord(value, field, depth + 1, example);
      else if (Array.isArray(value) && isRecord(value[0])) {
        for (const entry of value.slice(0, MAX_LIST_ENTRIES))
          if (isRecord(entry)) this.#addRecord(entry, field, depth + 1, example);
      }
    }
  }

  #createField(name: string, parent: FieldNode | undefined): FieldNode | undefined {
    if (parent ? this.#nestedFields.length >= MAX_NESTED_FIELDS : this.#fields.size >= MAX_FIELDS) return undefined;
    const field: FieldNode = {
      path: parent ? `${parent.path}.${name}` : name,
      profile: { counts: {} },
      lastFilledItem: 0,
    };
    if (!parent) return this.#fields.getOrInsert(name, field);
    parent.children ??= new Map();
    this.#nestedFields.push(field);
    return parent.children.getOrInsert(name, field);
  }
}
