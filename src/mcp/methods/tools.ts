import { INVALID_PARAMS } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Outcome, ToolListing } from '../../gateway/call.ts';
import { agreed, canElicit, confirmationForm } from '../confirmation.ts';
import { LIST_TTL_MS, type Method, type Result } from '../method.ts';
import { ERROR_CODE_KEY, REQUEST_ID_KEY, RpcError } from '../rpc-error.ts';

const HINTS = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

const callParams = z.object({
  name: z.string(),
  // Passed on as it came: the gateway checks it against the tool's schema.
  arguments: z.custom((value) => typeof value === 'object' && !Array.isArray(value), 'must be an object').optional(),
  requestState: z.string().optional(),
  inputResponses: z.object({ confirm: z.unknown().optional() }).optional(),
});

const serialisedLists = new WeakMap<readonly ToolListing[], string>();

export const listTools: Method = {
  ttlMs: LIST_TTL_MS,
  run({ caller }, gateway) {
    const tools = gateway.toolsFor(caller);
    let members = serialisedLists.get(tools);
    if (!members) {
      members = `"tools":${JSON.stringify(tools.map((tool) => ({ ...tool, annotations: HINTS })))}`;
      serialisedLists.set(tools, members);
    }
    return members;
  },
};

export const callTool: Method = {
  async run(exchange, gateway) {
    const { name, arguments: given, requestState, inputResponses } = exchange.params(callParams);
    const args = given ?? {};
    const ask = exchange.modern ? undefined : exchange.peer.ask;

    if (ask || canElicit(exchange.capabilities)) {
      const answer = exchange.modern && requestState !== undefined ? inputResponses?.confirm : undefined;
      exchange.elicitation = answer === undefined ? {} : { state: requestState, accepted: agreed(answer) };
    }
    let outcome = await gateway.call(exchange, name, args);

    // A modern client repeats the call with the answer. For an older one the gateway asks, and repeats it.
    while (outcome.kind === 'question' && ask) {
      const answer = await ask(confirmationForm(outcome.question), exchange.signal);
      exchange.elicitation = { state: outcome.state, accepted: agreed(answer) };
      outcome = await gateway.call(exchange, name, args);
    }
    return resultOf(outcome);
  },
};

function resultOf(outcome: Outcome): Result {
  if (outcome.kind === 'answer') {
    return `"content":[{"type":"text","text":${JSON.stringify(outcome.json)}}],"structuredContent":${outcome.json}`;
  }
  if (outcome.kind === 'question') {
    return {
      resultType: 'input_required',
      inputRequests: { confirm: { method: 'elicitation/create', params: confirmationForm(outcome.question) } },
      requestState: outcome.state,
    };
  }

  const { error, requestId } = outcome;
  if (outcome.unknownTool) throw new RpcError(error.message, { code: INVALID_PARAMS, reason: error.code, requestId });
  return {
    content: [{ type: 'text', text: error.message }],
    isError: true,
    _meta: { [ERROR_CODE_KEY]: error.code, [REQUEST_ID_KEY]: requestId },
  };
}
