import { adviceOf, type NextStep } from '@app/lifecycle';
import type { Notice } from './notice.js';

/** Slack refuses a section of more than 3,000 characters, and escaping can make one character five. */
const MAX_TEXT = 500;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Makes other people's text inert, on one line. Slack's mentions and links all need `<`. Some servers that take Slack's
 * format also act on `@name`, `[text](url)` and bare addresses, so an invisible space breaks those up.
 */
function inert(text: string): string {
  const line = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
  const cut = line.length > MAX_TEXT ? `${line.slice(0, MAX_TEXT).toWellFormed()}…` : line;
  return cut
    .replace(/[&<>]/g, (sign) => ESCAPES[sign] ?? '')
    .replace(/@|\](?=\()|:(?=\/\/)|www(?=\.)/gi, `$&${ZERO_WIDTH_SPACE}`);
}

const when = (time: string): string => `${time.slice(0, 16).replace('T', ' at ')} UTC`;

const STEPS: Record<NextStep['action'], string> = {
  hibernate: 'It will be hibernated',
  delete: 'It will be deleted for good',
  retry: 'Its deletion will be retried',
  unblock: 'Cleaners will try to unblock its deletion',
  force: 'Its deletion will be forced, which can leave cloud resources behind,',
};

const CLOSED = ['deleted', 'released'];

function whatComesNext({ transition: { reason }, cluster }: Notice): string | null {
  if (!cluster || CLOSED.includes(cluster.state)) return null;
  const { deletion, expiresAt, versionExpiresAt, deletionProtection } = cluster;
  if (!deletion && reason === 'version_expiring' && versionExpiresAt) {
    return `Gardener will force an upgrade in its first maintenance window after ${when(versionExpiresAt)}.`;
  }
  if (!deletion && deletionProtection) return null;
  if (!deletion) return expiresAt && `It expires on ${when(expiresAt)}, and its deletion starts then.`;
  if (deletion.nextStep?.at) return `${STEPS[deletion.nextStep.action]} on ${when(deletion.nextStep.at)}.`;
  const isKept = cluster.state === 'retiring' || cluster.state === 'retained';
  return isKept && deletion.purgeAt ? `It can be restored until ${when(deletion.purgeAt)}.` : null;
}

/** The first that applies. It goes by the cluster as it is at the time of sending, so a late message gives no stale advice. */
function whatToDo({ transition: { reason, clusterId: id, from, to }, cluster }: Notice): string {
  const state = cluster?.state ?? to;
  if (reason === 'leak_found' || state === 'force_deleting' || from === 'force_deleting') {
    return 'An operator should check the cloud account for what was left behind. `shootkeeper leaks` lists it.';
  }
  if (state === 'retiring' || state === 'retained') return `To keep the cluster, run \`shootkeeper restore ${id}\`.`;
  if (reason === 'cloud_check_failed') return 'An operator should fix the access to the cloud account.';
  if (CLOSED.includes(state)) return 'Nothing.';
  if (reason === 'expiry_approaching' && cluster?.expiresAt && !cluster.deletion) {
    return `To keep the cluster, move its expiry, as with \`shootkeeper update ${id} --expires 7d\`.`;
  }
  if (reason === 'version_expiring' && !cluster?.deletion) {
    return `To upgrade at a time that suits you, change the version: \`shootkeeper update ${id} --set kubernetes.version=VERSION\`.`;
  }
  if (cluster?.attention) return `${inert(adviceOf(cluster.attention))} \`shootkeeper get ${id}\` shows more.`;
  if (state === 'failed')
    return `Fix the cause that \`shootkeeper get ${id}\` shows, then run \`shootkeeper retry ${id}\`.`;
  return 'Nothing.';
}

function headline({ transition: { clusterId, reason }, cluster }: Notice, consoleUrl: string | null): string {
  const what = inert(reason.replaceAll('_', ' '));
  if (!cluster) return `*Cluster ${clusterId}*: ${what}`;
  const name = inert(`${cluster.namespace}/${cluster.name}`);
  const shown = consoleUrl ? `<${consoleUrl}/clusters/${clusterId}|${name}>` : name;
  return `*Cluster ${shown}* of the tenant ${inert(cluster.tenant)}: ${what}`;
}

/** A message for Slack's incoming webhooks: which cluster, what happened, what happens when, and what to do. */
export function slackBody(notice: Notice, consoleUrl: string | null): object {
  const { message, actor, at } = notice.transition;
  const next = whatComesNext(notice);
  const lines = [
    headline(notice, consoleUrl),
    `*What happened:* ${inert(message)}`,
    `*When:* ${when(at)}, by ${inert(actor)}`,
    ...(next ? [`*What comes next:* ${next}`] : []),
    `*What to do:* ${whatToDo(notice)}`,
  ];
  // Slack shows the blocks, and uses `text` for notifications. `verbatim` keeps it from making links out of plain text.
  const blocks = lines.map((text) => ({ type: 'section', text: { type: 'mrkdwn', text, verbatim: true } }));
  return { text: lines.join('\n'), blocks, unfurl_links: false, unfurl_media: false };
}
