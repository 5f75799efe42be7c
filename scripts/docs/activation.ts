import { readFileSync } from 'node:fs';
import { sourceGlob } from '../../server/src/core/frameworks/source-paths.ts';

/** package.json, with the event that starts the extension for a source made from the frameworks' descriptors. */
export function manifestFile(): Record<string, string> {
  const event = /(?<="workspaceContains:)\*\*\/\{app\/robots[^"]*/;
  return { 'package.json': readFileSync('package.json', 'utf8').replace(event, () => sourceGlob()) };
}
