// The types and pure helpers from lower layers that the client shares with the server.

export { groupBy } from '../base/collections.ts';
export { messageOf } from '../base/errors.ts';
export { notificationText, withoutIcons } from '../base/plain-text.ts';
export { joinBytes } from '../base/streams.ts';
export { count, formatBytes, formatNumber, listNames, shorten, when } from '../base/words.ts';
export { CODE_GLOB, looksLikeSource, placesFitting, sourceGlob } from '../core/frameworks/source-paths.ts';
export type { GroupAnchor, RuleAnchor } from '../core/matching/anchors.ts';
export type { Access } from '../core/matching/rule.ts';
export type { Outcome } from '../core/matching/verdict.ts';
export type { PageAnswer } from '../core/pages/answer.ts';
export type { ProjectEdit } from '../core/project/edit.ts';
export { LEVELS, type Level, PROJECT_FILE_NAME } from '../core/project/settings.ts';
export { siteUrl, withoutLogin } from '../core/site/address.ts';
export type { Gap } from '../core/site/gaps.ts';
export type { TextEdit } from '../core/syntax/edits.ts';
export { isPageSource, isRobotsFileName, PAGE_GLOB, TEMPLATE_GLOB } from '../core/syntax/file-names.ts';
export type { FolderEntry } from '../io/interfaces.ts';
