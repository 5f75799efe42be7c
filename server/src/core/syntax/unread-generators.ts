const UNREAD_GENERATORS: readonly (readonly [string, RegExp, RegExp])[] = [
  ['a WordPress filter', /\.php$/, /add_(?:filter|action)\(\s*['"](?:robots_txt|do_robots(?:txt)?)['"]/],
  ['a Django view', /\.py$/, /^(?=[\s\S]*\bdjango\b)[\s\S]*(?:robots(?:\\?\.|_)txt|user-agent:)/i],
  ['a Laravel route', /\.php$/, /Route::get\(\s*['"]\/?robots\.txt/],
  ['a Rails route', /\.rb$/, /\bget\s*\(?['"]\/?robots\./],
  ['a Python route', /\.py$/, /\.(?:route|get)\(\s*['"]\/robots\.txt/],
  ['a server route', /\.[cm]?[jt]s$/, /\.get\(\s*['"`]\/robots\.txt/],
];

/** The files in which a search looks for such code. */
export const UNREAD_GENERATOR_FILES =
  /(?:^|\/)(?:urls\.py|views\.py|app\.py|functions\.php|web\.php|routes\.rb|server\.[jt]s)$/;

export function unreadKindOf(name: string, text: string): string | undefined {
  return UNREAD_GENERATORS.find(([, ending, sign]) => ending.test(name) && sign.test(text))?.[0];
}

/**
 * Returns a message if the text is code that makes a robots.txt in a way that Robotsmith cannot read. `label` is the
 * file's name as shown to the user.
 */
export function unreadGeneratorIn(label: string, text: string): string | undefined {
  const kind = unreadKindOf(label, text);
  const advice =
    'Start your dev server and check its address, as in "robotsmith check http://localhost:8000/robots.txt".';
  return kind && `${label} is program code: it makes robots.txt with ${kind}, which Robotsmith cannot read. ${advice}`;
}
