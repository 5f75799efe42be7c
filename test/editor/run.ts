// Runs the real-editor tests against the packaged extension. Arguments select the files whose path contains one.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { packageExtension } from '../../scripts/editor/extension.ts';
import { projectRoot } from '../../scripts/editor/programs.ts';
import { chooseEditor, type Installation } from './support/choose.ts';
import { runSuites } from './support/suites.ts';

const names = process.argv.slice(2);

function select(pattern: string): string[] {
  const files = globSync(pattern, { cwd: projectRoot }).sort();
  return files.filter((file) => names.length === 0 || names.some((name) => file.includes(name)));
}

/** Gives each failure as its file and a description. */
function runUiTests(editor: Installation, files: string[]): { file: string; text: string }[] {
  const vitest = path.join(projectRoot, 'node_modules/vitest/vitest.mjs');
  const report = path.join(projectRoot, 'out/editor-tests.json');
  const args = [vitest, 'run', '--config', 'test/editor/vitest.config.ts', ...files];
  args.push('--reporter=verbose', '--reporter=json', `--outputFile.json=${report}`);
  // Each test file chooses its editor again, and must arrive at this one without asking the network.
  const env: NodeJS.ProcessEnv = { ...process.env, ROBOTSMITH_EDITOR: editor.kind };
  if (editor.kind === 'web') {
    env.ROBOTSMITH_WEB_RELEASE = editor.release;
    args.push('--tags-filter=!node');
  }
  rmSync(report, { force: true });
  if (spawnSync(process.execPath, args, { cwd: projectRoot, env, stdio: 'inherit' }).status === 0) return [];
  const results = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')).testResults : [];
  const failures = results
    .filter(({ status }) => status === 'failed')
    .map(({ name, message, assertionResults }) => {
      const tests = assertionResults.filter(({ status }) => status === 'failed');
      const causes = tests.map(({ fullName, failureMessages }) => `${fullName}: ${failureMessages[0]?.slice(0, 600)}`);
      return { file: path.relative(projectRoot, name), text: [message, ...causes].join('\n').trim() };
    });
  return failures.length > 0 ? failures : files.map((file) => ({ file, text: 'The run failed outside any test.' }));
}

const suites = select('test/editor/suite/*.suite.ts');
const uiTests = select('test/editor/*.test.ts');
if (suites.length + uiTests.length === 0) {
  console.error(`No editor test file matches ${names.join(' or ')}.`);
  process.exit(2);
}

packageExtension();
const failedIn: string[] = [];
const told: string[] = [];
// An empty name stands for whichever editor with Node can be had.
for (const wanted of process.env.ROBOTSMITH_EDITOR?.split(',') ?? ['', 'web']) {
  const editor = await chooseEditor(wanted);
  const name = editor.kind === 'web' ? `VS Code ${editor.version} for the web` : editor.kind;
  console.log(`Testing in ${name}`);
  // The suites run under Mocha inside the extension host, which takes Node.
  const suitesPassed = editor.kind === 'web' || suites.length === 0 || (await runSuites(editor, suites));
  const failures = uiTests.length > 0 ? runUiTests(editor, uiTests) : [];
  // Failures are told at the very end, where a cut log still has them.
  told.push(...failures.map(({ file, text }) => `Failed in ${name}, ${file}:\n${text}`));
  if (!suitesPassed) told.push(`The suites inside the extension host failed in ${name}.`);
  if (!suitesPassed || failures.length > 0) failedIn.push(name);
}
for (const text of told) console.error(`\n${text}`);
if (failedIn.length > 0) console.error(`Tests failed in ${failedIn.join(' and in ')}.`);
process.exit(failedIn.length > 0 ? 1 : 0);
