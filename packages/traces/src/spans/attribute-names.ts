/**
 * Every spelling of each fact, current first. The GenAI conventions are unstable, and OpenInference,
 * OpenLLMetry, Google's ADK, Logfire, the AI SDK and any-agent each add their own.
 */
export const NAMES = {
  operation: ['openinference.span.kind', 'gen_ai.operation.name', 'llm.request.type', 'traceloop.span.kind'],
  agent: ['gen_ai.agent.name', 'agent.name'],
  model: ['gen_ai.response.model', 'llm.model_name', 'gen_ai.request.model'],
  responseId: ['gen_ai.response.id'],
  system: ['gen_ai.system_instructions'],
  input: [
    'gen_ai.input.messages',
    'gen_ai.prompt',
    'gcp.vertex.agent.llm_request',
    'ai.prompt.messages',
    'input.value',
  ],
  output: [
    'gen_ai.output.messages',
    'gen_ai.completion',
    'gen_ai.output',
    'gcp.vertex.agent.llm_response',
    'ai.response.text',
    'output.value',
  ],

  inputTokens: ['gen_ai.usage.input_tokens', 'gen_ai.usage.prompt_tokens', 'llm.token_count.prompt'],
  outputTokens: [
    'gen_ai.usage.output_tokens',
    'gen_ai.usage.completion_tokens',
    'llm.token_count.completion',
  ],
  cacheReadTokens: [
    'gen_ai.usage.cache_read.input_tokens',
    'gen_ai.usage.cache_read_input_tokens',
    'llm.token_count.prompt_details.cache_read',
  ],
  cacheWriteTokens: [
    'gen_ai.usage.cache_write.input_tokens',
    'gen_ai.usage.cache_creation.input_tokens',
    'gen_ai.usage.cache_creation_input_tokens',
    'llm.token_count.prompt_details.cache_write',
  ],
  reasoningTokens: [
    'gen_ai.usage.reasoning.output_tokens',
    'llm.usage.reasoning_tokens',
    'llm.token_count.completion_details.reasoning',
  ],

  toolName: ['gen_ai.tool.name', 'tool.name', 'ai.toolCall.name', 'traceloop.entity.name'],
  toolCallId: ['gen_ai.tool.call.id', 'tool.id', 'tool_call.id', 'ai.toolCall.id'],
  toolArguments: [
    'gen_ai.tool.call.arguments',
    'gen_ai.tool.args',
    'gcp.vertex.agent.tool_call_args',
    'tool_arguments',
    'ai.toolCall.args',
    'traceloop.entity.input',
    'input.value',
  ],
  toolResult: [
    'gen_ai.tool.call.result',
    'gen_ai.output',
    'gcp.vertex.agent.tool_response',
    'tool_response',
    'ai.toolCall.result',
    'traceloop.entity.output',
    'output.value',
  ],
} as const;
