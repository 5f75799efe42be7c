import { URI } from 'vscode-uri';
import { placesFitting } from '../core/frameworks/source-paths.ts';
import { request } from './message.ts';
import { GENERATED_SCHEME } from './workspace.ts';

/** What the editor shows of code or a template that makes a robots.txt. */
export interface SourceView {
  readonly generator: string;
  /** The environments in which the code makes different files, production first. */
  readonly variants: readonly string[];
  readonly variant: string;
  /** The generated file, in that environment. */
  readonly text: string;
  /** Set while the code does not parse. The results are then those of an earlier version. */
  readonly outdated: string | undefined;
}

/** Gives null for a file whose own lines are what crawlers get. */
export const viewSource = request<{ readonly uri: string }, SourceView | null>('viewSource');

/** The choice applies to the panel and the tabs. Findings and expectations always use production. */
export const chooseVariant = request<{ readonly uri: string; readonly variant: string }, null>('chooseVariant');

/** Finds the code that produced a line of the generated file. Lines count from 0. */
export const findSourceLine = request<
  { readonly uri: string; readonly line: number },
  { readonly uri: string; readonly line: number }
>('findSourceLine');

export const SHOW_GENERATED_COMMAND = 'robotsmith.showGenerated';

/** The query names the source, so that each source has a preview of its own. The editor shows the folder's name. */
export function previewOf(source: string): string {
  const address = URI.parse(source);
  const application =
    (placesFitting(address.path)[0]?.root ?? address.path.replace(/(?:\/(?:layouts|templates|views|src))?\/[^/]*$/, ''))
      .split('/')
      .at(-1) || 'generated';
  return URI.from({ scheme: GENERATED_SCHEME, path: `/${application}/robots.txt`, query: source }).toString();
}

export function sourceOfPreview(uri: string): string | undefined {
  return uri.startsWith(`${GENERATED_SCHEME}:`) ? URI.parse(uri).query : undefined;
}
