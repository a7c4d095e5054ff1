import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import type { OjasError } from '@ojas/core';
import * as z from 'zod';
import { type Access, idSchema } from '../calls/access.js';
import type { Dispatcher, Operation, SessionArguments } from '../calls/dispatcher.js';
import { inArgumentNames } from './snake-case.js';
import { inputSchema, outputSchema } from './tool-schema.js';

/** Arguments are strict, so that a misspelt one is corrected rather than ignored. */
export const agentArguments = z.strictObject({ agent_id: idSchema.optional() });
export const sessionArguments = agentArguments.extend({ session_id: idSchema.optional() });

export const count = z.int().min(0);
export const share = z.number().min(0).max(1);

interface ToolDefinition<Args extends SessionArguments, Output extends z.ZodObject>
  extends Operation<Args, z.input<Output>> {
  title: string;
  description: string;
  /** `destroys` is for a tool that can delete state or lower a guard. */
  effect: 'reads' | 'records' | 'destroys';
  input: z.ZodType<Args> & { shape: object };
  output: Output;
}

export type Tool = (server: McpServer, dispatcher: Dispatcher, access: Access) => void;

export function defineTool<Args extends SessionArguments, Output extends z.ZodObject>(
  tool: ToolDefinition<Args, Output>,
): Tool {
  const config = {
    title: tool.title,
    description: tool.description,
    inputSchema: inputSchema(tool.input),
    outputSchema: outputSchema(tool.output),
    annotations: {
      readOnlyHint: tool.effect === 'reads',
      idempotentHint: tool.effect === 'reads',
      destructiveHint: tool.effect === 'destroys',
      openWorldHint: false,
    },
  };
  return (server, dispatcher, access) => {
    server.registerTool(tool.name, config, (args) =>
      dispatcher.dispatch(tool, args, access).then(
        (result): CallToolResult => {
          // Parsing drops any field that the schema does not name, so nothing is sent by accident.
          const structuredContent = tool.output.parse(result);
          return { structuredContent, content: [{ type: 'text', text: JSON.stringify(structuredContent) }] };
        },
        ({ code, message }: OjasError): CallToolResult => ({
          isError: true,
          content: [
            { type: 'text', text: `${code}: ${inArgumentNames(message, Object.keys(tool.input.shape))}` },
          ],
        }),
      ),
    );
  };
}
