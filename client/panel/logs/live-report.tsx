import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AdviceStep, Cell, ReportView } from '../../../server/src/protocol/log-report.ts';
import { exportRulesFor } from '../../src/logs/messages.ts';
import { usePropose } from '../preview/proposals.tsx';
import { ActionButton } from '../shared/action-button.tsx';
import { ask } from '../shared/bridge.ts';
import { useStored } from '../shared/hooks.ts';
import { Fold, LineLink } from '../shared/parts.tsx';
import type { SectionProps } from './report.tsx';
import { CrawlerFacts, Report } from './report.tsx';
import { CellLink } from './table.tsx';

function Section({ title, startsOpen = true, children }: SectionProps): JSX.Element {
  const [isOpen, setOpen] = useStored(`logs.open.${title}`, startsOpen);
  return (
    <Fold title={title} isOpen={isOpen} onToggle={setOpen}>
      <div class="section stack">{children}</div>
    </Fold>
  );
}

function Details({ crawlers }: Pick<ReportView, 'crawlers'>): JSX.Element | null {
  const [token, setToken] = useState<string>();
  const crawler = crawlers.find((each) => each.token === token) ?? crawlers[0];
  if (!crawler) return null;
  return (
    <Section title="One crawler in detail">
      <div class="filters">
        <select
          aria-label="Crawler"
          value={crawler.token}
          onChange={({ currentTarget }) => setToken(currentTarget.value)}
        >
          {crawlers.map((each) => (
            <option key={each.token}>{each.token}</option>
          ))}
        </select>
        <span>{crawler.summary}</span>
      </div>
      <CrawlerFacts crawler={crawler} />
    </Section>
  );
}

function StepButton({ step: { edit, refuses } }: { step: AdviceStep }): JSX.Element {
  const propose = usePropose();
  return edit ? (
    <button type="button" class="secondary" onClick={() => propose({ ...edit, isSuggestion: true })}>
      {edit.title}…
    </button>
  ) : (
    <ActionButton look="secondary" action={() => ask(exportRulesFor, { block: refuses ?? [] })}>
      Export server rules…
    </ActionButton>
  );
}

interface Props {
  readonly view: ReportView;
  readonly robotsUri: string | undefined;
  readonly children: ComponentChildren;
}

/** The report as the log tab shows it: it links to the robots.txt, and remembers which sections are folded. */
export function LiveReport({ view, robotsUri, children }: Props): JSX.Element {
  // If there is a draft, lines of the original file get no link, because they may have moved in the draft.
  const link = ({ line, isDraft = false }: Cell, text: ComponentChildren): ComponentChildren =>
    line !== undefined && robotsUri && isDraft === (view.draft !== undefined) ? (
      <LineLink uri={robotsUri} line={line}>
        {text}
      </LineLink>
    ) : (
      text
    );
  return (
    <CellLink.Provider value={link}>
      <Report
        view={view}
        draftTitle="Your edit"
        Section={Section}
        actionFor={(step) => robotsUri && <StepButton step={step} />}
        controls={children}
        details={<Details crawlers={view.crawlers} />}
      />
    </CellLink.Provider>
  );
}
