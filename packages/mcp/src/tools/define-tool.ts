import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Sessions } from '../sessions.js';

const sessionName = z.string().min(1).max(200).default('default');

/** Arguments are strict, so that a misspelt one is corrected rather than ignored. */
export const sessionArguments = z.strictObject({ agent_id: sessionName, session_id: sessionName });

interface ToolDefinition<Input extends z.ZodObject, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  readOnly: boolean;
  input: Input;
  output: Output;
  run(args: z.output<Input>, sessions: Sessions): z.input<Output> | Promise<z.input<Output>>;
}

export type Tool = (server: McpServer, sessions: Sessions) => void;

/** The SDK checks both schemas, and turns a throw into an error result that the model can read. */
export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: ToolDefinition<Input, Output>,
): Tool {
  const config = {
    title: tool.title,
    description: tool.description,
    inputSchema: tool.input as z.ZodObject,
    outputSchema: tool.output as z.ZodObject,
    annotations: { readOnlyHint: tool.readOnly, destructiveHint: false, openWorldHint: false },
  };
  return (server, sessions) => {
    server.registerTool(tool.name, config, async (args) => {
      const structuredContent = await tool.run(args as z.output<Input>, sessions);
      return { structuredContent, content: [{ type: 'text', text: JSON.stringify(structuredContent) }] };
    });
  };
}
