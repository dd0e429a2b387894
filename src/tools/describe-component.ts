import * as z from 'zod';
import { compact } from '../peopletools/definitions/compact.ts';
import { type BufferRecord, bufferRecords } from '../peopletools/definitions/component/buffer.ts';
import {
  type ComponentDefinition,
  componentKey,
  componentType,
  likeliestComponent,
  loadComponents,
  marketsOf,
  pageNames,
  readPages,
} from '../peopletools/definitions/component/component.ts';
import {
  eventRank,
  type FiredProgram,
  programsInEventOrder,
} from '../peopletools/definitions/component/event-order.ts';
import { LAYOUT_STATEMENTS, readLayout } from '../peopletools/definitions/page/layout.ts';
import { PROGRAMS_OF_OWNERS, PROGRAMS_OF_RECORDS } from '../peopletools/definitions/peoplecode/programs.ts';
import {
  EVENT_MAPPING_STATEMENTS,
  type EventMapping,
  eventMappings,
} from '../peopletools/definitions/portal-entry/event-mapping.ts';
import {
  entriesOpening,
  NAVIGATION_STATEMENTS,
  type NavigationPath,
  pathsOf,
} from '../peopletools/definitions/portal-entry/navigation.ts';
import { SUBRECORDS } from '../peopletools/definitions/record/subrecords.ts';
import type { Reader } from '../peopletools/sql/reader.ts';
import { notFound, resolveName } from './definitions/find-definition.ts';
import { withShortTexts } from './definitions/long-text.ts';
import { commonProperties, names, optionalFlag, optionalText, typedNameSchema } from './definitions/schemas.ts';
import { defineTool } from './tool.ts';

const outputSchema = z.looseObject({
  component: z.string().describe('NAME.MARKET'),
  ...commonProperties,
  searchRecord: optionalText,
  addSearchRecord: optionalText,
  actions: names.optional(),
  otherMarkets: names.optional(),
  pages: z.array(z.looseObject({ name: z.string(), label: optionalText, hidden: optionalFlag })),
  navigation: z
    .array(
      z.object({
        path: z.string(),
        portal: z.string(),
        entry: z.string().describe('The portal_entry.'),
        menu: optionalText,
        hidden: optionalFlag,
        broken: optionalText,
      }),
    )
    .optional(),
  records: z
    .array(
      z.object({
        name: z.string(),
        level: z.int(),
        recordType: optionalText.describe('Absent for an SQL table.'),
        relatedDisplay: optionalFlag,
      }),
    )
    .describe('Those behind its controls, on subpages and secondary pages too.'),
  peopleCode: z
    .array(z.object({ phase: z.string(), event: z.string(), program: z.string() }))
    .optional()
    .describe('In the order of events. A record program fires only if its field is in the buffer.'),
  eventMapping: z
    .array(
      z.looseObject({
        event: z.string(),
        service: z.string(),
        class: optionalText,
        contentReference: z.string().describe('It runs only when the component is opened from here.'),
        disabled: optionalFlag,
      }),
    )
    .optional(),
});

export const describeComponent = defineTool({
  name: 'describe_component',
  title: 'Describe a component',
  description:
    'A component: menu navigation paths, search records, pages, records by scroll level, its PeopleCode programs ' +
    'in the order the events fire (search, build, edit, save), and event mapping. Read a program with get_peoplecode.',
  input: z.object({ component: typedNameSchema.describe('JOB_DATA, or with a market: JOB_DATA.GBL.') }),
  output: outputSchema,
  right: 'metadata',
  statements: [
    ...componentType.statements,
    ...LAYOUT_STATEMENTS,
    PROGRAMS_OF_OWNERS,
    PROGRAMS_OF_RECORDS,
    SUBRECORDS,
    ...NAVIGATION_STATEMENTS,
    ...EVENT_MAPPING_STATEMENTS,
  ],
  cacheable: true,
  repeated: ['actions'],
  example: { component: 'JOB_DATA' },

  async run({ component: typed }, context) {
    const { environment } = context;
    const { reader } = environment;
    const likeliest = likeliestComponent(typed);
    const found = await readComponent(reader, likeliest);
    const name = found ? likeliest : await resolveName(environment, componentType, typed);
    const described = name === likeliest ? found : await readComponent(reader, name);
    if (!described) throw await notFound(environment, componentType, name);

    const { component, otherMarkets, portal, records, peopleCode } = described;
    const { name: _name, pages = [], ...properties } = component;
    return {
      component: name,
      ...withShortTexts(properties, 'component', context),
      ...compact({ otherMarkets }),
      ...portal,
      pages,
      records,
      peopleCode,
    };
  },
});

interface Content {
  component: ComponentDefinition;
  records: BufferRecord[];
  peopleCode?: FiredProgram[];
}

async function readComponent(
  reader: Reader,
  name: string,
): Promise<(Content & { otherMarkets: string[]; portal?: Portal }) | undefined> {
  const [bareName, market] = componentKey(name);
  const [content, portal, markets] = await Promise.all([
    contentOf(reader, name),
    reader.optional('Navigation paths and event mapping', portalOf(reader, name)),
    marketsOf(reader, bareName),
  ]);
  return content && { ...content, portal, otherMarkets: markets.filter((each) => each !== market) };
}

async function contentOf(reader: Reader, name: string): Promise<Content | undefined> {
  const reading = readPages(reader, [name]);
  const [[component], controls] = await Promise.all([
    loadComponents(reader, [name], reading),
    reading.then((pagesOf) => readLayout(reader, pageNames(pagesOf.get(name)), { secondaryPages: true })),
  ]);
  if (!component) return undefined;
  const records = bufferRecords(controls);
  const pages = [...new Set([...pageNames(component.pages), ...controls.map((control) => control.page)])];
  const peopleCode = await reader.optional('PeopleCode', programsInEventOrder(reader, component, pages, records));
  return { component, records, peopleCode };
}

interface Portal {
  navigation: NavigationPath[];
  eventMapping?: (EventMapping & { contentReference: string })[];
}

async function portalOf(reader: Reader, component: string): Promise<Portal> {
  const entries = await entriesOpening(reader, [component]);
  // One after the other, these leave a connection for the pages' controls, which lead to further steps.
  const paths = await pathsOf(reader, entries);
  const mappings = await eventMappings(
    reader,
    entries.map((entry) => entry.objectName),
  );
  return {
    navigation: paths.get(component) ?? [],
    eventMapping: mappings
      ?.map(({ objectName, mapping }) => ({ ...mapping, contentReference: objectName }))
      .sort((left, right) => eventRank(left.event) - eventRank(right.event)),
  };
}
