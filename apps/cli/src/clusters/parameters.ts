import { type Client, type Cluster, unwrap } from '@app/client';
import { Option } from 'commander';
import { connect } from '../api/connect.js';
import { Refusal, UsageError } from '../errors.js';
import type { CliCommand } from '../terminal/command.js';
import { collect, collectPairs } from '../terminal/parsers.js';
import { show } from '../terminal/output.js';
import { table } from '../terminal/table.js';
import { findCluster, fullName } from './find.js';
import { type ChangeOptions, showOutcome } from './outcome.js';

type Scalar = string | number | boolean;

/** A parameter, as a plan's JSON Schema describes it. */
interface Parameter {
  type?: string | string[];
  description?: string;
  default?: Scalar;
  minimum?: number;
  maximum?: number;
  enum?: Scalar[];
  oneOf?: { title: string }[];
  readOnly?: boolean;
}

type Place = { tenant?: string; namespace?: string };
type ParametersOptions = ChangeOptions & { plan?: string; param?: Record<string, string>; reset?: string[] };

export function parameterOption(): Option {
  return new Option('-p, --param <name=value>', "set one of the plan's parameters; may be repeated").argParser(
    collectPairs,
  );
}

export function registerParameters(program: CliCommand): void {
  program
    .command('parameters')
    .description("show the parameters of a plan or a cluster, or change a cluster's")
    .argument('[cluster]', 'a name, NAMESPACE/NAME or an id')
    .addOption(new Option('--plan <plan>', "show this plan's parameters").conflicts(['param', 'reset']))
    .addOption(parameterOption())
    .option('--reset <name>', "return a parameter to the plan's value; may be repeated", collect)
    .waitOptions()
    .outputOption()
    .examples('shootkeeper parameters --plan small', 'shootkeeper parameters web-1 -p nodes=4 --reset size --wait')
    .action(parameters);
}

async function parameters(reference: string | undefined, options: ParametersOptions): Promise<void> {
  if ((reference === undefined) === (options.plan === undefined)) throw new UsageError('Give a cluster or --plan.');
  const client = connect();
  const cluster = reference === undefined ? undefined : await findCluster(client, reference);
  const plan = cluster ? cluster.plan : options.plan;
  if (!plan) throw new Refusal(`${cluster ? fullName(cluster) : 'It'} has no plan, and so no parameters.`);
  const offered = await parametersOf(client, plan, { tenant: cluster?.tenant, namespace: cluster?.namespace });
  if (!cluster || !(options.param ?? options.reset)) return showParameters(offered, cluster, options);

  const resets = Object.fromEntries((options.reset ?? []).map((name) => [name, null]));
  const body = { parameters: { ...resets, ...typed(offered, options.param) } };
  const changed = await unwrap(client.PATCH('/v1/clusters/{id}', { params: { path: { id: cluster.id } }, body }));
  await showOutcome(client, [changed], options);
}

async function parametersOf(client: Client, name: string, query: Place): Promise<Record<string, Parameter>> {
  const schema = await unwrap(client.GET('/v1/plans/{name}/schema', { params: { path: { name }, query } }));
  return (schema.properties as { parameters: { properties: Record<string, Parameter> } }).parameters.properties;
}

/** A request with the `--param` flags laid over its parameters. */
export async function withParameters(client: Client, request: object, texts?: Record<string, string>): Promise<object> {
  if (!texts) return request;
  const { plan, tenant, namespace, parameters: given } = request as Place & { plan?: string; parameters?: object };
  if (!plan) throw new UsageError('--param needs a plan.');
  const offered = await parametersOf(client, plan, { tenant, namespace });
  return { ...request, parameters: { ...given, ...typed(offered, texts) } };
}

/** The plan says which texts are numbers, so version 1.30 stays as typed. The api refuses what does not fit. */
function typed(offered: Record<string, Parameter>, texts: Record<string, string> = {}): Record<string, Scalar> {
  const valueOf = (text: string, parameter?: Parameter): Scalar => {
    const types = [parameter?.type ?? typeof parameter?.default].flat();
    if (/^-?\d+(\.\d+)?$/.test(text) && (types.includes('integer') || types.includes('number'))) return Number(text);
    if (/^(true|false)$/.test(text) && types.includes('boolean')) return text === 'true';
    return parameter?.enum?.find((choice) => String(choice) === text) ?? text;
  };
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, valueOf(text, offered[name])]));
}

function allowed({ readOnly, oneOf, enum: choices, minimum, maximum, type }: Parameter): string | undefined {
  if (readOnly) return 'locked';
  if (choices) return (oneOf?.map(({ title }) => title) ?? choices).join(', ');
  if (maximum !== undefined) return minimum === undefined ? `at most ${maximum}` : `${minimum} to ${maximum}`;
  return minimum === undefined ? type && `any ${[type].flat().join(' or ')}` : `at least ${minimum}`;
}

function showParameters(
  offered: Record<string, Parameter>,
  cluster: Cluster | undefined,
  options: ChangeOptions,
): Promise<void> {
  const chosen = new Map(Object.entries(cluster?.parameters ?? {}));
  const items = Object.entries(offered).map(([name, parameter]) => ({ name, chosen: chosen.get(name), ...parameter }));
  type Item = (typeof items)[number];
  const columns = {
    NAME: ({ name }: Item) => name,
    ...(cluster && { CHOSEN: (item: Item) => item.chosen?.toString() }),
    DEFAULT: (item: Item) => item.default?.toString(),
    ALLOWED: allowed,
    DESCRIPTION: ({ description }: Item) => description,
  };
  return show({ items }, options, () => (items.length > 0 ? table(items, columns) : 'The plan has no parameters.'));
}
