import type { JSX } from 'preact';
import { chooseVariant, SHOW_GENERATED_COMMAND, viewSource } from '../../../server/src/protocol/sources.ts';
import type { EditorState } from '../../src/pages/messages.ts';
import { ask } from './bridge.ts';
import { useAnswer } from './hooks.ts';
import { CommandButton, Warnings } from './parts.tsx';
import './generator-bar.css';

/** Says which generator and environment the answers below it are for. The bar is not shown for a plain robots.txt. */
export function GeneratorBar({ editor: { robots, revision } }: { editor: EditorState }): JSX.Element | null {
  const uri = robots?.isSource ? robots.uri : undefined;
  const { result: view } = useAnswer(viewSource, uri === undefined ? undefined : { uri }, revision);
  if (!view || uri === undefined) return null;
  return (
    <div class="generator-bar">
      <p class="muted">
        Made by {view.generator}. Line numbers are those of the{' '}
        <CommandButton command={SHOW_GENERATED_COMMAND} look="link">
          generated file
        </CommandButton>
        .
      </p>
      {view.variants.length > 1 && (
        <label>
          Environment
          <select
            value={view.variant}
            onChange={({ currentTarget }) => ask(chooseVariant, { uri, variant: currentTarget.value })}
          >
            {view.variants.map((variant) => (
              <option key={variant}>{variant}</option>
            ))}
          </select>
        </label>
      )}
      <Warnings notes={view.outdated ? [view.outdated] : []} />
    </div>
  );
}
