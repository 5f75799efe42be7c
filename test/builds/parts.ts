/** Each source has rules of its own, so the real answer shows which of them was served. */
export function rules(path) {
  return `User-agent: *\nDisallow: /${path}\n`;
}

export function response(path) {
  return `new Response(${JSON.stringify(rules(path))}, { headers: { 'content-type': 'text/plain' } })`;
}

/** Gives a function that makes a project of this stack, with `shared` among its files. */
export function projectsOn(stack, shared = {}) {
  return (name, served, source, files, more = {}) => ({
    ...stack,
    name,
    served,
    source,
    files: { ...shared, ...files },
    ...more,
  });
}
