/** `JSON.stringify` and `structuredClone` overflow the stack at a few times this depth. */
const MAX_DEPTH = 500;
/** References let a short script describe a huge value. The copies may be this many times as long as the scripts. */
const MAX_EXPANSION = 50;
const MIN_BUDGET = 10_000;

/** Sets an own property of `target`, even one named `__proto__`. */
export function setProperty(target: object, key: string, value: unknown): void {
  if (key === '__proto__')
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  else (target as Record<string, unknown>)[key] = value;
}

/** Returns the own property `key` of `target`, or undefined if `target` is no object. */
export const getProperty = (target: unknown, key: string): unknown =>
  typeof target === 'object' && target !== null && Object.hasOwn(target, key) ? Reflect.get(target, key) : undefined;

/**
 * Returns a copy of `root` that JSON can hold, in which a circular reference is null. `reviveString` replaces each
 * string. Throws a RangeError if the copy is too deep, or too large for scripts of `sourceLength` characters.
 */
export function toPlainData(root: unknown, sourceLength: number, reviveString?: (text: string) => unknown): unknown {
  const ancestors = new Set<object>();
  let budget = MIN_BUDGET + sourceLength * MAX_EXPANSION;
  const consumeBudget = (amount: number): void => {
    budget -= amount;
    if (budget < 0) throw new RangeError(`its references expand to over ${MAX_EXPANSION} times its length`);
  };
  const copyObject = (value: object): unknown => {
    if (Array.isArray(value) || value instanceof Set) {
      consumeBudget(Array.isArray(value) ? value.length : value.size);
      return Array.from(value, (member) => copyValue(member) ?? null);
    }
    const result = {};
    for (const [key, member] of value instanceof Map ? value : Object.entries(value)) {
      const name = typeof key === 'object' && key !== null ? JSON.stringify(copyValue(key)) : String(key);
      consumeBudget(name.length);
      const memberCopy = copyValue(member);
      if (memberCopy !== undefined) setProperty(result, name, memberCopy);
    }
    return result;
  };
  const copyValue = (source: unknown): unknown => {
    const value = typeof source === 'string' && reviveString ? reviveString(source) : source;
    consumeBudget(typeof value === 'string' ? value.length + 1 : 1);
    if (typeof value === 'bigint' || value instanceof RegExp) return copyText(String(value));
    if (typeof value === 'number') return Number.isFinite(value) ? value : null;
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Date || value instanceof URL) return copyText(value.toJSON());
    if (ancestors.has(value)) return null;
    if (ancestors.size >= MAX_DEPTH) throw new RangeError(`it is nested over ${MAX_DEPTH} levels deep`);
    ancestors.add(value);
    const result = copyObject(value);
    ancestors.delete(value);
    return result;
  };
  const copyText = (text: string | null): string | null => {
    consumeBudget(text?.length ?? 0);
    return text;
  };
  return copyValue(root);
}
