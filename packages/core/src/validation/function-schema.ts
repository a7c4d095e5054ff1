import * as z from 'zod';

/** For callbacks and plug-ins. Unlike `z.function`, it passes the caller's own function through. */
export const functionSchema: z.ZodType<(...args: never[]) => unknown> = z.custom<
  (...args: never[]) => unknown
>((value) => typeof value === 'function', { error: 'must be a function' });
