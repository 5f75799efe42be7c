import type { JSX } from 'preact';
import type { ScopeQuery } from '../../../server/src/protocol/policy.ts';
import { count } from '../../../server/src/protocol/shared.ts';
import { usePropose } from './proposals.tsx';

interface UrlActionProps extends ScopeQuery {
  readonly look?: 'link' | 'secondary';
  /** The crawlers of `who`, in words. */
  readonly whoLabel?: string;
}

/** A button such as "Block this URL…". The preview then offers the page, its folder and each of its parameters. */
export function UrlAction({ look = 'link', whoLabel, ...scoped }: UrlActionProps): JSX.Element {
  const propose = usePropose();
  const { urls, access } = scoped;
  const what = urls.length === 1 ? 'this URL' : `these ${count(urls.length, 'URL')}`;
  const title = `${access === 'blocked' ? 'Block' : 'Unblock'} ${what}${whoLabel ? ` for ${whoLabel}` : ''}`;
  return (
    <button type="button" class={look} onClick={() => propose({ title, request: {}, scoped })}>
      {title}…
    </button>
  );
}
