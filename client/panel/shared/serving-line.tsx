import type { JSX } from 'preact';
import { getServing, SHOW_LINE_COMMAND } from '../../../server/src/protocol/serving.ts';
import { EDIT_PROJECT_COMMAND } from '../../../server/src/protocol/workspace.ts';
import type { EditorState } from '../../src/pages/messages.ts';
import { useAnswer } from './hooks.ts';
import { CommandButton, Note, Status } from './parts.tsx';
import './serving-line.css';

/** Says whether crawlers get the file, because all the answers below it hold only if they do. */
export function ServingLine({
  editor: { robots, revision },
  onlyWarns,
}: {
  editor: EditorState;
  onlyWarns?: boolean;
}): JSX.Element | null {
  const { result: view } = useAnswer(getServing, robots ? { uri: robots.uri } : undefined, revision);
  if (!view || (onlyWarns && !view.isWarning)) return null;
  const { served, headline, reason, isWarning, place, settle } = view;
  const details = (
    <>
      {reason}{' '}
      {place && (
        <CommandButton command={SHOW_LINE_COMMAND} args={[place.uri, place.line]} look="link">
          {place.name}
        </CommandButton>
      )}
    </>
  );
  if (isWarning)
    return (
      <div class="serving-line">
        <Note kind="warning">
          <strong>{headline}.</strong> {details}
        </Note>
      </div>
    );
  return (
    <details class="serving-line">
      <summary>
        <Status tone={served === 'yes' ? 'good' : 'neutral'}>{headline}</Status> <span class="why">Why?</span>
      </summary>
      <p class="muted">{details}</p>
      {settle && (
        <CommandButton command={EDIT_PROJECT_COMMAND} args={[settle]} look="link">
          Record that it is served
        </CommandButton>
      )}
    </details>
  );
}
