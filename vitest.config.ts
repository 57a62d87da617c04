import { defineConfig } from 'vitest/config';

// Vite would resolve some imports by the `module` condition, which gives a test a second copy of each class.
const alias = ['req', 'spider'].map((name) => ({
  find: new RegExp(`^@spinneret/${name}$`),
  replacement: `${import.meta.dirname}/packages/${name}/dist/entry.js`,
}));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    testTimeout: 30_000,
    hookTimeout: 30_000,
    // Tests run the built packages under Node's own loader, as users do.
    server: { deps: { external: [/\/packages\/\w+\/dist\//] } },
  },
});
