import type { JSX } from 'preact';
import { SHOW_LINE_COMMAND } from '../../../server/src/protocol/serving.ts';
import { getOutlook } from '../../../server/src/protocol/tester.ts';
import { useAnswer } from '../shared/hooks.ts';
import { CommandButton, Status } from '../shared/parts.tsx';

interface OutlookProps {
  readonly uri: string;
  readonly url: string;
  readonly filter: string;
  readonly revision: number | string;
}

/** One plain line on whether the URL can appear in search. The three steps behind it are folded away. */
export function Outlook({ revision, ...query }: OutlookProps): JSX.Element | null {
  const { result } = useAnswer(getOutlook, query, revision);
  if (!result) return null;
  const isUnknown = result.tone === 'neutral';
  return (
    <details class="serving-line outlook">
      <summary>
        <Status tone={result.tone}>{isUnknown ? 'Indexing is not known.' : result.text}</Status>{' '}
        <span class="why">Why?</span>
      </summary>
      <p class="muted">For {result.crawler}, by the saved pages:</p>
      <ol class="muted">
        {result.steps.map(({ text, place }) => (
          <li key={text}>
            {text}{' '}
            {place && (
              <CommandButton command={SHOW_LINE_COMMAND} args={[place.uri, place.line]} look="link">
                {place.name}
              </CommandButton>
            )}
          </li>
        ))}
      </ol>
      {isUnknown && <p class="muted">{result.text}</p>}
    </details>
  );
}
