import type { JSX } from 'preact';
import type { Cost, PolicyPreview, PreviewLine } from '../../../server/src/protocol/policy.ts';
import { count } from '../../../server/src/protocol/shared.ts';
import { Note } from '../shared/parts.tsx';

const SIGNS: Readonly<Record<PreviewLine['kind'], string>> = { place: '', kept: ' ', added: '+', removed: '−' };

function ChangedLines({ title, lines }: { title: string; lines: readonly PreviewLine[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <section class="preview-section">
      <h3>{title}</h3>
      <pre class="preview-lines">
        {lines.map(({ kind, text }, index) => (
          <span key={index} class={kind} data-sign={SIGNS[kind]}>
            {text}
            {'\n'}
          </span>
        ))}
      </pre>
    </section>
  );
}

function Costs({ costs }: { costs: readonly Cost[] }): JSX.Element | null {
  if (costs.length === 0) return null;
  return (
    <section class="preview-section">
      <h3>What it costs</h3>
      <ul class="preview-costs small">
        {costs.map(({ token, costs: cost, unaffected, source }) => (
          <li key={token}>
            <a href={source} title={`Source: ${source}`}>
              {token}
            </a>
            : {cost} {costs.length <= 3 && unaffected && <span class="muted">Unaffected: {unaffected}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Effect({ preview }: { preview: PolicyPreview }): JSX.Element {
  if (preview.kind === 'by-hand') {
    return (
      <Note kind="warning">
        {preview.cause} {preview.steps.join(' ')}
      </Note>
    );
  }
  const { effects, notes, shortfall, wayIn } = preview.report;
  const isEmpty = preview.edits.length === 0;
  // Where a tick would lead to an edit, "Nothing to change" would read as the end of the road.
  const lead = isEmpty && !shortfall && !wayIn ? ['Nothing to change.'] : [];
  return (
    <>
      {shortfall && <Note kind="warning">{shortfall}</Note>}
      {lead.length + effects.length > 0 && (
        <Note kind={isEmpty ? 'info' : 'pass'}>
          {[...lead, ...effects].map((effect) => (
            <p key={effect}>{effect}</p>
          ))}
        </Note>
      )}
      {preview.warnings.map((warning) => (
        <Note key={warning} kind="warning">
          {warning}
        </Note>
      ))}
      {notes.length > 0 && (
        <Note>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </Note>
      )}
    </>
  );
}

export function Details({ preview }: { preview: PolicyPreview }): JSX.Element {
  if (preview.kind === 'by-hand') return <ChangedLines title="Lines to add" lines={preview.lines} />;
  const { added, removed, lines, report } = preview;
  const title =
    added > 0
      ? `${count(added, 'line')} added${removed > 0 ? `, ${removed} removed` : ''}`
      : `${count(removed, 'line')} removed`;
  return (
    <>
      <Costs costs={report.costs} />
      <ChangedLines title={title} lines={lines} />
    </>
  );
}

export function Choice({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="preview-choice">
      <input type="checkbox" checked={isOn} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}
