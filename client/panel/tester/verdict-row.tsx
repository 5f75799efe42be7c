import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Reference, TesterRow } from '../../../server/src/protocol/tester.ts';
import { UrlAction } from '../preview/url-action.tsx';
import { Icon } from '../shared/icon.tsx';
import { LineLink, OutcomeStatus } from '../shared/parts.tsx';
import { PinControls } from './pin-controls.tsx';

interface RowProps {
  readonly uri: string;
  readonly url: string;
  readonly row: TesterRow;
}

function RuleLink({ uri, rule: { text, line } }: { uri: string; rule: Reference }): JSX.Element {
  if (line === null) return <span>{text}</span>;
  return (
    <LineLink uri={uri} line={line}>
      <code>{text}</code>
    </LineLink>
  );
}

function Details({ uri, url, row }: RowProps): JSX.Element {
  return (
    <div class="verdict-details stack small">
      {row.about.map((text) => (
        <p key={text}>{text}</p>
      ))}
      {row.group?.line != null && (
        <p>
          <LineLink uri={uri} line={row.group.line}>
            Its group is on line {row.group.line + 1}
          </LineLink>
        </p>
      )}
      {row.beaten.length > 0 && (
        <div>
          <p>Weaker rules that also match:</p>
          <ul>
            {row.beaten.map((rule) => (
              <li key={rule.line}>
                <RuleLink uri={uri} rule={rule} />
              </li>
            ))}
          </ul>
        </div>
      )}
      {row.outcome !== 'ignores-robots' && (
        <p>
          <UrlAction
            urls={[url]}
            access={row.outcome === 'allowed' ? 'blocked' : 'allowed'}
            who={[row.token === '*' ? '*' : `token:${row.token}`]}
            whoLabel={row.token === '*' ? 'unnamed crawlers' : row.token}
          />
        </p>
      )}
      {(row.canPin || row.pin) && <PinControls key={url} {...{ uri, url, row }} />}
    </div>
  );
}

export function VerdictRow({ uri, url, row }: RowProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <li class="verdict" data-token={row.token}>
      <button type="button" class="verdict-head" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span>{row.token === '*' ? 'Any other crawler' : row.token}</span>
        <OutcomeStatus outcome={row.outcome} />
      </button>
      {row.pin && (
        <p class={`row small pinned ${row.pin.verdict === row.outcome ? '' : 'broken'}`}>
          <Icon name="pin" />
          Pinned as {row.pin.verdict}
        </p>
      )}
      {row.group && (
        <p class="small muted">
          {row.conditional && <strong>conditional: </strong>}
          <RuleLink uri={uri} rule={row.rule} /> · <span class="verdict-group">{row.group.text}</span>
        </p>
      )}
      {isOpen && <Details uri={uri} url={url} row={row} />}
    </li>
  );
}
