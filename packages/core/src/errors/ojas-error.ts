/** The codes that several packages share. A package may add its own, so `code` stays a string. */
export type CommonErrorCode =
  | 'INVALID_SETTING'
  | 'INVALID_INPUT'
  | 'LIMIT_EXCEEDED'
  | 'ASYNC_PLUGIN_CONFIGURED'
  | 'NOT_FOUND'
  | 'INVALID_STATE'
  | 'BROKEN_CHAIN';

export interface OjasErrorOptions {
  /** Facts for programs, such as the id of the item at fault. */
  details?: Readonly<Record<string, unknown>>;
  cause?: unknown;
}

/** The only error class that Ojas throws. Branch on `code`; the message is for people. */
export class OjasError extends Error {
  override readonly name = 'OjasError';
  readonly code: string;
  readonly details: Readonly<Record<string, unknown>>;

  constructor(code: CommonErrorCode | (string & {}), message: string, options: OjasErrorOptions = {}) {
    super(message, 'cause' in options ? { cause: options.cause } : undefined);
    this.code = code;
    this.details = options.details ?? {};
  }
}

/** What a synchronous gate throws rather than skip an asynchronous plug-in. */
export function asyncPluginError(method: string): OjasError {
  return new OjasError(
    'ASYNC_PLUGIN_CONFIGURED',
    `${method}() cannot consult the asynchronous plug-ins that are configured. Call ${method}Async() instead.`,
  );
}
