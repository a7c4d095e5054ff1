/** A code as some text states it. */
export interface Claim {
  kind: string;
  depot: string;
  code: string;
  /** The whole text, which says where the claim comes from. */
  text: string;
}

export type Question = Pick<Claim, 'kind' | 'depot'>;

const QUESTION = /the (\w+) code for (\w+) depot/g;
const CLAIM = /the (\w+) code for (\w+(?: \w+)?) depot is ([A-Z]{2}-\d{4})/;
const RULE = /(priority|revision) (\d+): take codes from the (\w+ register)/;

export function questionsIn(task: string): Question[] {
  return [...task.matchAll(QUESTION)].map(([, kind = '', depot = '']) => ({ kind, depot }));
}

export function claimsOn({ kind, depot }: Question, texts: readonly string[]): Claim[] {
  return texts.flatMap((text) => {
    const [, claimedKind, name = '', code = ''] = CLAIM.exec(text) ?? [];
    return claimedKind === kind && name.split(' ')[0] === depot ? [{ kind, depot: name, code, text }] : [];
  });
}

/** The registers that the rules point to, in reading order, each with its rule's number. */
export function rulesIn(texts: readonly string[]): { register: string; number: number }[] {
  return texts.flatMap((text) => {
    const [, , number, register] = RULE.exec(text) ?? [];
    return register ? [{ register, number: Number(number) }] : [];
  });
}

/** The first capture of `pattern` in any of the texts. */
export function firstMatch(pattern: RegExp, texts: readonly string[]): string | undefined {
  return texts.map((text) => pattern.exec(text)?.[1]).find((match) => match !== undefined);
}
