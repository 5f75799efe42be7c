import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/editor/*.test.ts'],
    tags: [
      { name: 'node', description: 'Needs the network, git or a Node process, so the web run leaves it out.' },
      { name: 'sweep', description: 'Goes through many real files, random programs or large inputs.' },
    ],
    setupFiles: ['test/editor/support/setup.ts'],
    fileParallelism: false,
    reporters: ['verbose'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
