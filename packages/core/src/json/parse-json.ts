/** `undefined` if the text is not JSON. The parser's own error is dropped, since it quotes the text. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A model's JSON reply without its code fence. Prose stays, as JSON amid prose may be a planted quotation. */
export function unfenced(reply: string): string {
  return reply.trim().replace(/^```(?:json)?|```$/g, '');
}
