import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { GroupAnchor } from '../../../server/src/protocol/shared.ts';
import type { VerdictSummary } from '../../../server/src/protocol/tester.ts';
import { testUrl } from '../../../server/src/protocol/tester.ts';
import { UrlAction } from '../preview/url-action.tsx';
import { useAnswer } from '../shared/hooks.ts';
import { IconButton, Note, Status, type Tone, Warnings } from '../shared/parts.tsx';
import type { ViewProps } from '../side/view.ts';
import { Outlook } from './outlook.tsx';
import { PageDirectives } from './page-directives.tsx';
import { Section } from './section.tsx';
import { Suggestions } from './suggestions.tsx';
import './tester.css';

interface TesterProps extends ViewProps {
  readonly url: string;
  readonly onUrl: (url: string) => void;
  readonly filter: string;
  readonly onFilter: (filter: string) => void;
  readonly group: GroupAnchor | undefined;
  /** True if the user has asked to type a URL, so the URL box should get the focus. */
  readonly wantsFocus: boolean;
  readonly onFocused: () => void;
}

const TONES: Readonly<Record<VerdictSummary['outcome'], Tone>> = {
  allowed: 'good',
  blocked: 'bad',
  mixed: 'mixed',
  'ignores-robots': 'neutral',
};

export function TesterView(props: TesterProps): JSX.Element {
  const { uri, revision, show, url, onUrl, filter, onFilter, group, wantsFocus, onFocused } = props;
  const urlBox = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!wantsFocus) return;
    urlBox.current?.focus();
    urlBox.current?.select();
    onFocused();
  }, [wantsFocus]);
  const { result, error, isPending } = useAnswer(testUrl, { uri, url, filter, group }, revision);
  return (
    <>
      <div class="stack padded">
        <input
          ref={urlBox}
          aria-label="URL or path"
          placeholder="URL or path, such as /blog/"
          spellcheck={false}
          value={url}
          onInput={({ currentTarget }) => onUrl(currentTarget.value)}
        />
        {result?.readAs && <p class="small muted">{result.readAs}</p>}
        <div class="summary" role="status">
          {result && <Status tone={TONES[result.summary.outcome]}>{result.summary.text}</Status>}
        </div>
        {result && <Outlook {...{ uri, url, filter, revision }} />}
        {result && result.actions.length > 0 && (
          <p class="row small url-actions">
            {result.actions.map((action) => (
              <UrlAction key={action.access} urls={[url]} {...action} />
            ))}
          </p>
        )}
        <Suggestions uri={uri} typed={url} revision={revision} onChoose={onUrl} />
        {error && <Note kind="error">{error}</Note>}
        <Warnings notes={result?.notes} />
        {result && <PageDirectives uri={uri} url={url.trim() || '/'} revision={revision} />}
        <input
          aria-label="Filter crawlers"
          placeholder="Filter by crawler name or User-Agent"
          spellcheck={false}
          value={filter}
          onInput={({ currentTarget }) => onFilter(currentTarget.value)}
        />
        {group && result && (result.groupLine !== null || !isPending) && (
          <p class="row small group-filter">
            {result.groupLine === null
              ? 'The group that you chose is no longer in the file, so all crawlers are shown.'
              : `Only crawlers that follow the group on line ${result.groupLine + 1}`}
            <IconButton icon="close" label="Show all crawlers" onClick={() => show({ view: 'tester' })} />
          </p>
        )}
      </div>
      {result?.sections.map((section) => (
        <Section
          key={section.label}
          uri={uri}
          url={url}
          section={section}
          isFiltered={filter !== '' || result.groupLine !== null}
        />
      ))}
    </>
  );
}
