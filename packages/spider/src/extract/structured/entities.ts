/** A JSON-LD object or a microdata item. */
export type Entity = Record<string, unknown>;

export const isEntity = (value: unknown): value is Entity =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Returns `Product` for `https://schema.org/Product` and `schema:Product`. Other vocabularies keep their URL. */
export const shortenTerm = (term: string): string =>
  term.replace(/^(?:https?:\/\/(?:www\.)?schema\.org\/|schema:)/i, '');

export const getTypes = (entity: Entity): string[] =>
  [entity['@type']].flat().flatMap((type) => (typeof type === 'string' ? shortenTerm(type) : []));

/** Returns `roots` and every object nested in them, breadth first. */
export function listEntities(roots: readonly Entity[]): Entity[] {
  const containers = new Set<object>(roots);
  for (const container of containers) {
    for (const value of Object.values(container))
      if (typeof value === 'object' && value !== null) containers.add(value);
  }
  return [...containers].filter(isEntity);
}

/** Returns the first non-empty string or number of a property's `value`. An object stands for its property `key`. */
export function readString(value: unknown, key = 'name'): string | undefined {
  for (const member of [value].flat()) {
    const [scalar] = [isEntity(member) ? (member[key] ?? member['@value']) : member].flat();
    const text = typeof scalar === 'string' || typeof scalar === 'number' ? String(scalar).trim() : '';
    if (text) return text.replace(/\s+/g, ' ');
  }
  return undefined;
}

/** Returns a function that gives the members of a property's value, with `{ '@id': … }` references resolved. */
export function createResolver(entities: readonly Entity[]): (value: unknown) => unknown[] {
  const definitions = entities.filter((entity) => typeof entity['@id'] === 'string' && entity['@type'] !== undefined);
  const entitiesById = new Map(definitions.reverse().map((entity) => [entity['@id'], entity]));
  return (value) =>
    [value ?? []]
      .flat()
      .map((member) => (isEntity(member) && !member['@type'] && entitiesById.get(member['@id'])) || member);
}
