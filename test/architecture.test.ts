import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';

const ENGINE_BASE = ['model', 'platform', 'store/store.ts', 'store/readers.ts', 'store/formats'];
const PUBLIC_API = ['model', 'api', 'extract', 'index.ts', 'platform'];

/** What each directory may import, besides itself. The longest matching prefix applies. */
const ALLOWED_IMPORTS = {
  req: {
    platform: [],
    http: ['platform'],
    encoding: ['platform', 'http'],
    cookies: ['platform', 'http'],
    document: ['platform', 'http', 'encoding'],
    interstitials: ['http', 'encoding', 'client/response.ts'],
    client: [
      'interstitials',
      'platform',
      'http',
      'encoding',
      'cookies',
      'document',
      'transport/outgoing-request.ts',
      'transport/decompress.ts',
    ],
    'client/client.ts': ['http', 'cookies', 'client', 'transport/pipeline.ts', 'transport/undici/pool.ts'],
    transport: ['platform', 'http', 'encoding', 'cookies', 'client'],
    middleware: [
      'interstitials',
      'platform',
      'http',
      'cookies',
      'client',
      'transport/outgoing-request.ts',
      'transport/proxy-config.ts',
      'transport/response-cookies.ts',
    ],
  },
  spider: {
    platform: [],
    model: ['platform'],
    store: ['model', 'platform'],
    sinks: ['model', 'platform'],
    extract: ['platform', 'model/errors.ts', 'model/validation.ts'],
    'engine/frontier': ENGINE_BASE,
    'engine/downloader': ENGINE_BASE,
    'engine/coordination': ENGINE_BASE,
    'engine/passes': ENGINE_BASE,
    'engine/exporter': [...ENGINE_BASE, 'sinks/contract.ts', 'sinks/managed-sink.ts'],
    'engine/processor': [...ENGINE_BASE, 'engine/frontier', 'engine/downloader'],
    engine: [...ENGINE_BASE, 'store/round-trip.ts', 'sinks/managed-sink.ts'],
    api: [
      'model',
      'platform',
      'store',
      'sinks',
      'engine',
      'extract',
      'rules/rule-set.ts',
      'rules/field-selectors.ts',
      'rules/types.ts',
    ],
    rules: [...PUBLIC_API, 'plugins'],
    plugins: PUBLIC_API,
    cli: [...PUBLIC_API, 'plugins', 'rules', 'sinks/registry.ts'],
  },
};

const isWithin = (path, prefix) => path === prefix || path.startsWith(`${prefix}/`);

function readImports(packageName) {
  const root = `packages/${packageName}/src`;
  return globSync('**/*.{ts,cts}', { cwd: root }).flatMap((file) => {
    const source = readFileSync(join(root, file), 'utf8');
    const statements = source.matchAll(
      /^(?:import|export) (type )?([^;']*)from '([^']+)'|\b(?:import|require)\('([^']+)'\)/gm,
    );
    return Array.from(statements, ([, typeKeyword, clause = '', staticSpecifier, specifier = staticSpecifier]) => ({
      file,
      target: specifier.startsWith('.') ? join(dirname(file), specifier).replace(/js$/, 'ts') : undefined,
      specifier,
      names: clause.includes('*') ? [] : Array.from(clause.matchAll(/(\w+)\s*[,}]/g), ([, name]) => name),
      isStaticValue: !typeKeyword && staticSpecifier !== undefined,
    }));
  });
}

describe.each(Object.entries(ALLOWED_IMPORTS))('%s', (packageName, allowed) => {
  const imports = readImports(packageName).filter(({ target }) => target);

  it('imports only in the allowed directions', () => {
    const violations = imports.filter(({ file, target, isStaticValue }) => {
      // A ReqError has the request and the response as members, so it names their types.
      if (file === 'index.ts' || (file === 'http/errors.ts' && !isStaticValue)) return false;
      const [directory] = Object.keys(allowed)
        .filter((prefix) => isWithin(file, prefix))
        .sort((a, b) => b.length - a.length);
      return ![directory, ...(allowed[directory] ?? [])].some((prefix) => isWithin(target, prefix));
    });
    expect(violations.map(({ file, target }) => `${file} -> ${target}`)).toEqual([]);
    expect(imports.length).toBeGreaterThan(100);
  });

  it('has no run-time import cycle', () => {
    const edges = Map.groupBy(
      imports.filter(({ isStaticValue }) => isStaticValue),
      ({ file }) => file,
    );
    const acyclic = new Set();
    const visit = (file, path) => {
      if (acyclic.has(file)) return;
      expect(path, `${[...path, file].join(' -> ')}`).not.toContain(file);
      for (const { target } of edges.get(file) ?? []) visit(target, [...path, file]);
      acyclic.add(file);
    };
    for (const file of edges.keys()) visit(file, []);
  });
});

it('plugins and the command import only public names, apart from platform/ and the extract/ of plugins', () => {
  const imports = readImports('spider');
  const publicNames = imports.filter(({ file }) => file === 'index.ts').flatMap(({ names }) => names);
  // The command validates its flags with these before it creates a spider.
  const flagValidationNames = ['MODES', 'isTableLocation'];
  const privateImports = imports.flatMap(({ file, target, names }) => {
    const internal = { plugins: ['plugins', 'platform', 'extract'], cli: ['cli', 'platform'] }[file.split('/')[0]];
    if (!internal || !target || internal.some((prefix) => isWithin(target, prefix))) return [];
    const allowedNames = isWithin(file, 'cli/flags') ? [...publicNames, ...flagValidationNames] : publicNames;
    return names.filter((name) => !allowedNames.includes(name)).map((name) => `${file}: ${name}`);
  });
  expect(privateImports).toEqual([]);
});

it('only transport/undici imports undici, and req does not import the spider', () => {
  const violations = readImports('req').filter(
    ({ file, specifier }) =>
      specifier.startsWith('@spinneret') || (specifier.startsWith('undici') && !isWithin(file, 'transport/undici')),
  );
  expect(violations).toEqual([]);
});
