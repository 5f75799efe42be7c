import { request } from './message.ts';

/** The servers that rules can be written for, with where each one's rules go. */
export const SERVERS = {
  nginx: { label: 'nginx', place: 'Save this as a file, and include it in your server block.' },
  apache: {
    label: 'Apache',
    place: 'Add this to .htaccess, or to your virtual host. It needs Apache 2.4.19 or later, with mod_alias.',
  },
  caddy: { label: 'Caddy', place: 'Save this as a file, and import it at the top of your site block.' },
  cloudflare: {
    label: 'Cloudflare',
    place: 'Paste the expression into a custom security rule, with the action Block.',
  },
} as const;
export type ServerName = keyof typeof SERVERS;

export interface ServerRules {
  readonly text: string;
  /** Comment lines with the notes, to show above a text whose own syntax has no comments. Otherwise empty. */
  readonly preface: string;
  /** Plain sentences that say which crawlers are refused, which are left out, and why. */
  readonly notes: readonly string[];
}

export const exportRules = request<
  { readonly uri: string; readonly to: ServerName; readonly block: readonly string[] },
  ServerRules
>('exportRules');
