import { toText } from '@ojas/core';
import { epochMsOf, type Fields, fieldsOf, invalid, nameOf, recordsOf } from '../formats/fields.js';
import { readAnyValue, readAttributes } from './attributes.js';
import type { Span, SpanEvent } from './span.js';

/** A collector writes its metrics to the same file. They hold no runs, but are no fault either. */
const EXPORT_KEYS = ['resourceSpans', 'batches', 'resourceLogs', 'resourceMetrics', 'spans'];

/** Tempo's and Jaeger's query APIs wrap an export. */
function exportOf(record: Fields): Fields {
  return { ...fieldsOf(record.trace), ...fieldsOf(record.result), ...record };
}

function idsOf(span: Fields): { traceId?: string; id?: string } {
  const ids = { ...fieldsOf(span.context ?? span._spanContext ?? span.spanContext), ...span };
  return { traceId: nameOf(ids.traceId ?? ids.trace_id), id: nameOf(ids.spanId ?? ids.span_id ?? ids.id) };
}

export function holdsSpans(record: Fields): boolean {
  const exported = exportOf(record);
  return (
    EXPORT_KEYS.some((key) => Array.isArray(exported[key])) ||
    (idsOf(record).traceId !== undefined && 'name' in record)
  );
}

/** A trace id as the hex that trace viewers show, from base64, `0x…` or Python's integer. */
function hexTraceId(id: string): string {
  if (/^[\w+/-]{22}==$/.test(id)) return Buffer.from(id, 'base64').toString('hex');
  if (/^\d{33,39}$/.test(id)) return BigInt(id).toString(16).padStart(32, '0');
  return id.replace(/^0x/, '');
}

function timeMsOf(time: unknown): number | undefined {
  // The JavaScript SDK keeps seconds and nanoseconds apart.
  return Array.isArray(time) ? Number(time[0]) * 1e3 + Number(time[1]) / 1e6 : epochMsOf(time);
}

function errorOf(span: Fields, attributes: Fields, events: readonly SpanEvent[]): string | undefined {
  const status = fieldsOf(span.status);
  const code = toText(status.code ?? status.status_code ?? span.status_code);
  if (!/^2$|error$/i.test(code) && !attributes['error.type']) return undefined;
  const exception = events.find((event) => event.name === 'exception')?.attributes['exception.message'];
  return toText(
    status.message || status.description || span.status_message || exception || attributes['error.type'],
  );
}

function readSpan(span: Fields): Span {
  const { traceId, id } = idsOf(span);
  if (traceId === undefined || id === undefined)
    throw invalid('Each span must have a trace id and a span id.');
  const parent = fieldsOf(span.parent ?? span.parentSpanContext);
  const attributes = readAttributes(span.attributes);
  const events = recordsOf(span.events).map((event) => ({
    name: toText(event.name),
    attributes: readAttributes(event.attributes),
  }));
  return {
    traceId: hexTraceId(traceId),
    id,
    parentId: nameOf(
      span.parentSpanId ??
        span.parent_span_id ??
        span.parent_id ??
        span.parentId ??
        parent.span_id ??
        parent.spanId,
    ),
    name: toText(span.name),
    startMs: timeMsOf(span.startTimeUnixNano ?? span.start_time ?? span.startTime),
    endMs: timeMsOf(span.endTimeUnixNano ?? span.end_time ?? span.endTime),
    error: errorOf(span, attributes, events),
    attributes,
    events,
  };
}

/** Instrumentations that keep messages off their spans send them as log records. */
function readLog(log: Fields): Span[] {
  const { traceId, id } = idsOf(log);
  const attributes = readAttributes(log.attributes);
  const name = toText(log.eventName ?? attributes['event.name']);
  if (traceId === undefined || id === undefined || !name.startsWith('gen_ai.')) return [];
  const event = { name, attributes: { ...attributes, ...fieldsOf(readAnyValue(log.body)) } };
  return [{ traceId: hexTraceId(traceId), id, name: '', attributes: {}, events: [event], isLog: true }];
}

/** The spans in an OTLP export, an SDK's `{ spans }`, or a record that is itself a span. */
export function readSpans(record: Fields): Span[] {
  const exported = exportOf(record);
  if (!EXPORT_KEYS.some((key) => Array.isArray(exported[key]))) return [readSpan(record)];
  const scopes = recordsOf(exported.resourceSpans ?? exported.batches).flatMap((resource) =>
    recordsOf(resource.scopeSpans ?? resource.instrumentationLibrarySpans),
  );
  const logs = recordsOf(exported.resourceLogs)
    .flatMap((resource) => recordsOf(resource.scopeLogs))
    .flatMap((scope) => recordsOf(scope.logRecords));
  return [
    ...[exported, ...scopes].flatMap((scope) => recordsOf(scope.spans)).map(readSpan),
    ...logs.flatMap(readLog),
  ];
}
