import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type LogSettings, logReport, logsChanged, readLogs } from '../../../server/src/protocol/logs.ts';
import { when } from '../../../server/src/protocol/shared.ts';
import { urlsChanged } from '../../../server/src/protocol/urls.ts';
import { getLogTabState, type LogTabState, logTabChanged } from '../../src/logs/messages.ts';
import type { EditorState } from '../../src/pages/messages.ts';
import { Proposals } from '../preview/proposals.tsx';
import { ask, onNotice } from '../shared/bridge.ts';
import { GeneratorBar } from '../shared/generator-bar.tsx';
import { useAnswer, useEditorState, useNoticeCount } from '../shared/hooks.ts';
import { FilePath, Note, ProgressBar, RestartLink } from '../shared/parts.tsx';
import { ServingLine } from '../shared/serving-line.tsx';
import { Filters, FormatForm, Verification } from './controls.tsx';
import { LiveReport } from './live-report.tsx';
import './logs.css';

function LogReportTab({ tab, editor }: { tab: LogTabState; editor: EditorState }): JSX.Element {
  const [settings, setSettings] = useState<LogSettings>({});
  const [attempt, setAttempt] = useState(0);
  const [isCancelled, setCancelled] = useState(false);
  const [hosts, setHosts] = useState<readonly string[]>([]);
  const robotsUri = editor.robots?.uri;
  const reading = useAnswer(readLogs, isCancelled ? undefined : { files: tab.files, robotsUri, settings }, attempt);
  const isRead = !reading.isPending && reading.result !== undefined && !reading.result.question;
  // The suggestions spare the workspace's URLs, so they are made again when those change.
  const changes = useNoticeCount(logsChanged) + useNoticeCount(urlsChanged);
  const { result: answer, error } = useAnswer(logReport, isRead ? {} : undefined, `${editor.revision} ${changes}`);
  useEffect(() => void (answer && setHosts(answer.hosts)), [answer]);

  const readWith = (change: LogSettings): void => {
    setSettings({ ...settings, ...change });
    setCancelled(false);
    setAttempt(attempt + 1);
  };
  const cancel = (): void => {
    setCancelled(true);
    setSettings({ ...settings, verify: false });
  };
  const failure = reading.isPending ? undefined : (reading.error ?? reading.result?.question ?? error);
  const asksForFormat = Boolean(reading.result?.question ?? settings.logFormat ?? answer?.hasDoubts);
  const report = answer && (
    <LiveReport view={answer.view} robotsUri={answer.isStale ? undefined : robotsUri}>
      <Verification settings={settings} restriction={editor.restriction} onChange={readWith} />
    </LiveReport>
  );
  return (
    <main class="logs stack">
      <header>
        <div>
          <h1>
            Crawlers in <bdi>{tab.name}</bdi>
          </h1>
          <p class="muted">{answer && `${answer.view.period}. Read ${when(answer.readAt)}.`}</p>
          {editor.robots && (
            <p class="muted">
              Checked against <FilePath path={editor.robots.name} />
              {answer?.robotsReadAt !== undefined && ` as it was ${when(answer.robotsReadAt)}`}.{' '}
              {answer?.view.draft && <RestartLink uri={editor.robots.uri} />}
            </p>
          )}
        </div>
        <button type="button" class="secondary" onClick={() => readWith({})}>
          Read the log again
        </button>
      </header>
      <ServingLine editor={editor} onlyWarns />
      <GeneratorBar editor={editor} />
      <Filters
        settings={settings}
        hosts={hosts}
        showsHits={editor.robots ? tab.showsHits : undefined}
        onChange={readWith}
      />
      {reading.isPending && <ProgressBar progress={reading.progress ?? { message: 'Reading' }} onCancel={cancel} />}
      {isCancelled && <Note>Reading was cancelled.</Note>}
      {failure && <Note kind="error">{failure}</Note>}
      {asksForFormat && <FormatForm settings={settings} onChange={readWith} />}
      {answer === null && <Note>The language server has restarted. Read the log again to get the report back.</Note>}
      {answer && !editor.robots && <Note>Open the site's robots.txt to see which requests it disallows.</Note>}
      {answer?.change && (
        <Note kind="warning">
          {answer.change.isGone
            ? `${answer.change.name} is no longer there. This report shows it as it was read.`
            : `${answer.change.name} has changed since it was read. Read the log again to bring this report up to date.`}
        </Note>
      )}
      {answer?.isStale && (
        <Note kind="warning">
          This log has too many different URLs to follow your edits as you type. Read the log again to apply them.
        </Note>
      )}
      {robotsUri === undefined ? (
        report
      ) : (
        <Proposals uri={robotsUri} revision={editor.revision}>
          {report}
        </Proposals>
      )}
    </main>
  );
}

function LogsPage(): JSX.Element | null {
  const editor = useEditorState();
  const [tab, setTab] = useState<LogTabState>();
  useEffect(() => {
    void ask(getLogTabState, {}).then(setTab);
    return onNotice(logTabChanged, setTab);
  }, []);
  return editor && tab ? <LogReportTab key={tab.choice} tab={tab} editor={editor} /> : null;
}

render(<LogsPage />, document.body);
