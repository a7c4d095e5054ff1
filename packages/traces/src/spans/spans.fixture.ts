const START_SECONDS = 1_800_000_000;

export function keyValues(attributes: Record<string, unknown>) {
  return Object.entries(attributes).map(([key, value]) => ({
    key,
    value:
      typeof value === 'number'
        ? { intValue: String(value) }
        : { stringValue: typeof value === 'string' ? value : JSON.stringify(value) },
  }));
}

/** An OTLP span. `path` is `parent/id`, and times are whole seconds. */
export function span(
  path: string,
  [start, end]: [number, number],
  attributes: Record<string, unknown>,
  extra = {},
) {
  const [spanId, parentSpanId] = path.split('/').reverse();
  return {
    traceId: 't1',
    spanId,
    parentSpanId,
    name: spanId,
    startTimeUnixNano: `${START_SECONDS + start}000000000`,
    endTimeUnixNano: `${START_SECONDS + end}000000000`,
    attributes: keyValues(attributes),
    ...extra,
  };
}

export const otlp = (...spans: unknown[]) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
export const operation = (name: string) => ({ 'gen_ai.operation.name': name });
export const tokens = (input: number, output: number) => ({
  'gen_ai.usage.input_tokens': input,
  'gen_ai.usage.output_tokens': output,
});
