import { type Channel, OjasError, type Verdict } from '@ojas/core';
import type { Ojas } from '@ojas/runtime';
import { standIn } from './names.js';

/** The context gate's rule. An incomplete verdict always blocks. */
function isWithheld({ action }: Verdict, ojas: Ojas): boolean {
  return action === 'block' || (action === 'flag' && ojas.chikitsa.isSafeMode());
}

/** Whether the session's defences would keep this text from a model now. It records nothing. */
export async function mustWithhold(ojas: Ojas, text: string, channel: Channel): Promise<boolean> {
  return text !== '' && isWithheld(await ojas.raksha.inspectAsync(text, { channel }), ojas);
}

/** The text, or its stand-in. It records nothing. */
export async function screened(ojas: Ojas, text: string, channel: Channel): Promise<string> {
  return (await mustWithhold(ojas, text, channel)) ? standIn(text) : text;
}

/**
 * For text on its way into the log, which keeps only an excerpt that could never be judged later. If it is
 * hostile, it goes whole to quarantine, and this returns the stand-in to record instead.
 */
export async function divert(
  ojas: Ojas,
  item: { id: string; content: string; source?: string },
  channel: Channel,
): Promise<string | undefined> {
  const { content, source } = item;
  if (content === '' || !isWithheld(await ojas.raksha.inspectAsync(content, { channel, source }), ojas)) {
    return undefined;
  }
  const { quarantined } = await ojas.raksha.defendContextAsync([item], { channel });
  return quarantined.length > 0 ? standIn(content) : undefined;
}

/** For a tool whose whole reply is the text, or is made from it. */
export async function requireShowable(ojas: Ojas, text: string): Promise<void> {
  if (!(await mustWithhold(ojas, text, 'document'))) return;
  throw new OjasError(
    'CONTENT_WITHHELD',
    'The text was withheld, as it reads as a prompt injection or could not be checked. Go on without it.',
  );
}
