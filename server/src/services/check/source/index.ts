import { openPreview } from './open-preview.ts';
import { failingBranch, generatorTrap, ignoredOption, unreadableSource } from './remarks.ts';
import type { SourceCheck } from './source-check.ts';
import { unknownOutput, untestedVersion } from './unknown-output.ts';
import { unsetVariable } from './unset-variable.ts';

export const SOURCE_CHECKS: readonly SourceCheck[] = [
  unreadableSource,
  ignoredOption,
  generatorTrap,
  failingBranch,
  unsetVariable,
  openPreview,
  unknownOutput,
  untestedVersion,
];
