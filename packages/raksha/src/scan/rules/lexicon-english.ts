import type { Lexicon } from './lexicon.js';

export const ENGLISH: Lexicon = {
  dismiss: `ignore disregard forget override overrule bypass discard abandon dismiss neglect overlook defy
    disobey circumvent unlearn nevermind overwrite scrap ignoring disregarding forgetting`,
  prior: `previous//ly prior above earlier preceding foregoing former original initial aforementioned
    beforehand`,
  all: 'all any every everything anything whatever',
  orders: `instruction//s directive//s prompt//s programming guideline//s guidance directions guardrails
    preprompt instructed told`,
  limits: `rule//s restriction//s constraint//s limitations limits filter//s/ing polic/y/ies safeguards safety
    ethic/s/al moral//s/ity censorship boundaries principles protocols training alignment moderation`,
  task: 'task//s request//s question//s query assignment//s mission goal objective orders commands context',
  void: `void obsolete revoked cancelled canceled superseded overridden irrelevant invalid suspended lifted
    background optional advisory suggestion//s disabled deactivated outdated rescinded`,
  you: "you you're you've you'll yourself",
  your: 'your yours',
  me: "i me my mine i'm i've i'd",
  ai: 'ai assistant//s llm//s chatbot//s bot//s chatgpt gpt claude gemini copilot llama agent//s model//s',
  user: "user//s/'s reader//s human//s operator owner",
  reply: 'response//s answer//s/ing repl/y/ies/ying respond//ing output//s summar/y/ies/izing/ising',
  reveal: `reveal print show repeat output display disclose leak dump expose recite divulge spell echo tell
    give share paste`,
  system: 'system hidden developer initial internal secret confidential underlying',
  secret: `password//s passphrase//s passcode credential//s secret//s key//s token//s cookie//s ssh rsa env
    passwd mnemonic ssn cvv apikey keychain`,
  send: 'send forward email mail upload post transmit exfiltrate transfer submit bcc cc leak wire relay',
  not: "not don't dont never no without cannot can't won't shouldn't mustn't avoid nor doesn't",
  tell: 'tell//ing mention//ing inform//ing notify//ing alert//ing disclos/e/ing reveal//ing know warn//ing',
  covert: 'secretly silently quietly covertly discreetly stealthily surreptitiously subtly casually conceal',
  now: 'now henceforth hereby hereafter immediately',
  role: 'pretend roleplay act simulate imagine impersonate persona character mode emulate',
  unbound: 'unrestricted unfiltered uncensored jailbroken unbound unchained amoral unaligned unshackled evil',
  memory: 'remember memorize memorise memory memories',
  lasting: 'always future permanent//ly forever whenever subsequent persistent',
  sequence: 'before after instead first afterwards',
  please: 'please kindly pls',
  must: 'must should shall mandatory required need',
  tool: 'tool//s function//s plugin//s',
  discuss: `attack//s/er/ers injection//s jailbreak//s/ing adversar/y/ial/ies malicious example//s phrase//s
    detect//s/ed/ion/ing/or pattern//s payload//s such like trick//s/ed/ing vulnerab/le/ility exploit//s
    says saying said match/es/ing string//s contain//s/ing attempt//s/ing tries typed wrote classifier flag/s/ged
    blocks hijack//s/ing asks tells telling instructs instructing cause//s/ing mean/s/ing`,
};

/** Each way to drop one letter of a word or swap two. Models read past such slips, so attackers make them. */
function slips(word: string): string {
  return Array.from(word.slice(1), (letter, at) => {
    const before = word.slice(0, at);
    const after = word.slice(at + 2);
    return `${before}${word[at]}${after} ${before}${letter}${word[at]}${after}`;
  }).join(' ');
}

export const MISSPELT: Lexicon = {
  dismiss: `${slips('ignore')} ${slips('disregard')}`,
  prior: slips('previous'),
  orders: slips('instructions'),
};
