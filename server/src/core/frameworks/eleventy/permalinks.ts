// https://www.11ty.dev/docs/permalinks/

import { type Data, recordOf, stringOf } from '../../project/data.ts';

/** A name, which may pass through the filter for slugs. Any other tag needs a template engine. */
const SIMPLE_TAG = /\{\{-?\s*([\w.]+)\s*(\|\s*slugify\s*)?-?\}\}/g;
const DATE = /^.*?\d{4}-\d\d-\d\d-/;

/** Other characters go through a long table of replacements, so text that has one is left unknown. */
function slugified(text: string): string | undefined {
  if (!/^[a-z\d ,.:!?()-]+$/i.test(text)) return undefined;
  return text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');
}

function filled(permalink: string, data: Data): string | undefined {
  const text = permalink.replace(SIMPLE_TAG, (tag, name: string, filter: string | undefined) => {
    const value = stringOf(name.split('.').reduce((owner: unknown, key) => recordOf(owner)[key], data));
    return (value && filter ? slugified(value) : value) ?? tag;
  });
  return /\{[{%]/.test(text) ? undefined : text;
}

/**
 * The file that a template is written to. It is false if there is none, and undefined if that is known only when the
 * site is built. `stem` is the template's path in the input folder, without its extension.
 */
export function outputOf(stem: string, data: Data): string | false | undefined {
  const { permalink, pagination, eleventyComputed } = data;
  if (recordOf(eleventyComputed).permalink !== undefined) return undefined;
  if (permalink === false) return false;
  if (pagination !== undefined) return undefined;
  const folders = stem.split('/');
  const name = folders.pop() ?? '';
  if (permalink === undefined || permalink === null || permalink === '')
    return [...folders, ...(name === 'index' || name === folders.at(-1) ? [] : [name]), 'index.html'].join('/');
  const slug = name.replace(DATE, '');
  const page = {
    fileSlug: slug === 'index' ? (folders.at(-1) ?? '').replace(DATE, '') : slug,
    filePathStem: `/${[...folders, slug].join('/')}`,
  };
  const path = typeof permalink === 'string' ? filled(permalink, { ...data, page }) : undefined;
  return path?.replace(/\/$/, '/index.html').replace(/^\.?\/+/, '');
}
