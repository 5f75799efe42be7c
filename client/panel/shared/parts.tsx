import type { ComponentChildren, JSX } from 'preact';
import { restartFromPresent } from '../../../server/src/protocol/changes.ts';
import type { Progress } from '../../../server/src/protocol/message.ts';
import type { Outcome } from '../../../server/src/protocol/shared.ts';
import { revealLine, runCommand } from '../../src/pages/messages.ts';
import { ask } from './bridge.ts';
import { Icon, type IconName } from './icon.tsx';
import './base.css';
import './parts.css';

export function IconButton({
  icon,
  label,
  onClick,
}: {
  icon: IconName;
  label: string;
  onClick: () => void;
}): JSX.Element {
  return (
    <button type="button" class="icon-button" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export type Tone = 'good' | 'bad' | 'mixed' | 'neutral';

const TONE_ICONS: Readonly<Record<Tone, IconName>> = {
  good: 'check',
  bad: 'circle-slash',
  mixed: 'color-mode',
  neutral: 'dash',
};

/** Shows a state with an icon and a word, not by colour alone. */
export function Status({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <span class={`status ${tone}`}>
      <Icon name={TONE_ICONS[tone]} />
      {children}
    </span>
  );
}

const OUTCOMES: Readonly<Record<Outcome, readonly [Tone, string]>> = {
  allowed: ['good', 'Allowed'],
  blocked: ['bad', 'Blocked'],
  'ignores-robots': ['neutral', 'Ignores robots.txt'],
};

export function OutcomeStatus({ outcome }: { outcome: Outcome }): JSX.Element {
  const [tone, label] = OUTCOMES[outcome];
  return <Status tone={tone}>{label}</Status>;
}

type NoteKind = 'info' | 'warning' | 'error' | 'pass';

export function Note({ kind = 'info', children }: { kind?: NoteKind; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`note ${kind}`} role={kind === 'error' ? 'alert' : undefined}>
      <Icon name={kind} />
      <div>{children}</div>
    </div>
  );
}

export function Warnings({ notes = [] }: { notes: readonly string[] | undefined }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <Note key={note} kind="warning">
          {note}
        </Note>
      ))}
    </>
  );
}

/** A link that reveals a line in the editor. `line` counts from 0. */
export function LineLink({
  uri,
  line,
  children,
}: {
  uri: string;
  line: number;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button type="button" class="link" title={`Show line ${line + 1}`} onClick={() => ask(revealLine, { uri, line })}>
      {children}
    </button>
  );
}

interface CommandButtonProps {
  readonly command: string;
  readonly args?: readonly unknown[];
  readonly look?: 'primary' | 'secondary' | 'link';
  readonly children: ComponentChildren;
}

export function CommandButton({ command, args, look = 'secondary', children }: CommandButtonProps): JSX.Element {
  return (
    <button type="button" class={look} onClick={() => ask(runCommand, { command, args })}>
      {children}
    </button>
  );
}

export function ProgressBar({ progress, onCancel }: { progress: Progress; onCancel: () => void }): JSX.Element {
  return (
    <div class="progress">
      <span role="status">{progress.message}</span>
      <button type="button" class="secondary" onClick={onCancel}>
        Cancel
      </button>
      <progress
        aria-label={progress.message}
        {...(progress.fraction === undefined ? {} : { value: progress.fraction })}
      />
    </div>
  );
}

interface FoldProps {
  readonly title: ComponentChildren;
  /** Shown at the far end of the title's row. */
  readonly detail?: ComponentChildren;
  readonly isOpen: boolean;
  readonly onToggle: (isOpen: boolean) => void;
  readonly children: ComponentChildren;
}

/** A collapsible section, like those in the editor's own side bar. */
export function Fold({ title, detail, isOpen, onToggle, children }: FoldProps): JSX.Element {
  return (
    <section class="fold">
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={() => onToggle(!isOpen)}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          <span class="fold-title">{title}</span>
          <span class="fold-detail">{detail}</span>
        </button>
      </h2>
      {isOpen && children}
    </section>
  );
}

/** A long path wraps after a slash, so that none of it is cut off. */
export function FilePath({ path }: { path: string }): JSX.Element {
  return <bdi>{path.split(/(?<=\/)/).flatMap((part) => [part, <wbr key={part} />])}</bdi>;
}

/** Makes the current text the base for comparisons. This is useful once the edits so far have been published. */
export function RestartLink({ uri }: { uri: string }): JSX.Element {
  return (
    <button type="button" class="link" onClick={() => ask(restartFromPresent, { uri })}>
      Compare from now on
    </button>
  );
}
