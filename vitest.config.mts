import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/system/**'],
    tags: [{ name: 'sweep', description: 'Goes through many real files, random programs or large inputs.' }],
    // No test changes a module, and loading the server's modules again for each file would take minutes.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
