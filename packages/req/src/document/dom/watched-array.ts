// A `children` array that reports its edits.

const MUTATORS = new Set(['copyWithin', 'fill', 'pop', 'push', 'reverse', 'shift', 'sort', 'splice', 'unshift']);

/** The proxy handler of one array. */
class ArrayWatcher<Item> implements ProxyHandler<Item[]> {
  readonly items: Item[];
  readonly listener: EditListener;

  constructor(items: Item[], listener: EditListener) {
    this.items = items;
    this.listener = listener;
  }

  get(items: Item[], key: string | symbol): unknown {
    if (key === WATCHER) return this;
    const value: unknown = items[key as keyof Item[]];
    return typeof value === 'function' ? (DIRECT_METHODS.get(key) ?? value) : value;
  }

  set(items: Item[], key: string | symbol, value: unknown): boolean {
    this.listener.invalidate();
    return Reflect.set(items, key, value);
  }
}

interface EditListener {
  invalidate(): void;
}

const WATCHER = Symbol('watcher');
const getWatcher = <Item>(array: Item[]): ArrayWatcher<Item> | undefined => Reflect.get(array, WATCHER);

/** Array methods that run on the target. Through a proxy, `splice` and `indexOf` are a hundred times slower. */
const DIRECT_METHODS = new Map(
  [...MUTATORS, 'concat', 'filter', 'includes', 'indexOf', 'lastIndexOf', 'map', 'slice', Symbol.iterator].map(
    (key) => {
      const method = Reflect.get(Array.prototype, key) as (...parameters: unknown[]) => unknown;
      const isMutator = MUTATORS.has(key as string);
      function callOnTarget(this: unknown[], ...parameters: unknown[]): unknown {
        const watcher = getWatcher(this);
        if (isMutator) watcher?.listener.invalidate();
        const result = method.apply(watcher?.items ?? this, parameters);
        return result === watcher?.items ? this : result;
      }
      return [key, callOnTarget];
    },
  ),
);

/** Returns `items` as an array that calls `listener.invalidate` on each edit. */
export const watchArray = <Item>(items: Item[], listener: EditListener): Item[] =>
  getWatcher(items) ? items : new Proxy(items, new ArrayWatcher(items, listener));
