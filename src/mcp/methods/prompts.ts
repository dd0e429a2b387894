import type { TextResourceContents } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { GatewayError } from '../../errors.ts';
import type { Gateway } from '../../gateway/call.ts';
import { readDocument } from '../definition-documents.ts';
import type { Exchange } from '../exchange.ts';
import { LIST_TTL_MS, type Method } from '../method.ts';
import { PROMPTS, type Prompt, type PromptValues } from '../prompts.ts';
import type { ResourceAddress } from '../resource-uri.ts';
import { asRpcError, invalidParams } from '../rpc-error.ts';

const MAX_ARGUMENTS = 20;
const MAX_ATTACHMENTS = 10;
/** The first attachment is one page, as large as any answer. Others are added only within this. */
const MAX_ATTACHED_BYTES = 28_000;

export const promptValues: z.ZodType<PromptValues> = z
  .custom(
    (values) => typeof values !== 'string' && Object.keys(values ?? {}).length <= MAX_ARGUMENTS,
    `must be an object of at most ${MAX_ARGUMENTS} values`,
  )
  .pipe(z.record(z.string().max(100), z.string().trim().max(4000)))
  .default({});
const getParams = z.object({ name: z.string(), arguments: promptValues });

export const listPrompts: Method = {
  ttlMs: LIST_TTL_MS,
  run({ caller }, gateway) {
    const usable = gateway.environmentsOf(caller).some(({ rights }) => rights.has('metadata'));
    const prompts = (usable ? PROMPTS : []).map(({ name, title, description, arguments: args }) => ({
      name,
      title,
      description,
      arguments: args.map(({ name, description, required = false }) => ({ name, description, required })),
    }));
    return { prompts };
  },
};

export const getPrompt: Method = {
  async run(exchange, gateway) {
    const { name, arguments: values } = exchange.params(getParams);
    const prompt = promptNamed(name);
    checkValues(prompt, values);
    const addresses = prompt.attachments(values);
    if (addresses.length > MAX_ATTACHMENTS) throw invalidParams(`Name at most ${MAX_ATTACHMENTS} definitions.`);

    // A question in words can name a person, so only the prompt's name is audited, and then each definition read.
    await gateway
      .admit(exchange, { name: 'prompts/get', arguments: { name }, right: 'metadata' })
      .catch((error: unknown) => {
        throw error instanceof GatewayError ? asRpcError(error, (error as { requestId?: string }).requestId) : error;
      });
    const { attached, leftOut } = await attach(addresses, exchange, gateway);

    const steps = prompt.steps(values);
    if (values.environment) steps.push(`Work in the environment ${values.environment}.`);
    if (leftOut.length > 0) steps.push(`These are too large to attach, so look them up: ${leftOut.join(', ')}.`);
    const contents = [
      ...attached.map((resource) => ({ type: 'resource', resource })),
      { type: 'text', text: steps.join('\n') },
    ];
    return { description: prompt.description, messages: contents.map((content) => ({ role: 'user', content })) };
  },
};

/** It throws an `RpcError` if there is none. */
export function promptNamed(name: string): Prompt {
  const prompt = PROMPTS.find((candidate) => candidate.name === name);
  if (!prompt)
    throw invalidParams(`There is no such prompt. There are: ${PROMPTS.map((known) => known.name).join(', ')}.`);
  return prompt;
}

function checkValues({ name, arguments: args }: Prompt, values: PromptValues): void {
  const known = args.map((argument) => argument.name);
  const unknown = Object.keys(values).find((given) => !known.includes(given));
  if (unknown) throw invalidParams(`${name} has no argument ${unknown}. It takes ${known.join(', ')}.`);
  const missing = args.filter((argument) => argument.required && !values[argument.name]);
  if (missing.length > 0)
    throw invalidParams(`${name} needs ${missing.map((argument) => argument.name).join(' and ')}.`);
}

async function attach(
  addresses: readonly ResourceAddress[],
  exchange: Exchange,
  gateway: Gateway,
): Promise<{ attached: TextResourceContents[]; leftOut: string[] }> {
  const attached: TextResourceContents[] = [];
  const leftOut: string[] = [];
  let bytes = 0;
  for (const address of addresses) {
    const document = await readDocument(gateway, exchange, address);
    const size = Buffer.byteLength(JSON.stringify(document));
    if (attached.length > 0 && bytes + size > MAX_ATTACHED_BYTES) {
      leftOut.push(address.name);
    } else {
      attached.push(document);
      bytes += size;
    }
  }
  return { attached, leftOut };
}
