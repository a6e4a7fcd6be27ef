import type { Schemas } from '@app/client';
import { Select } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { CircleCheck, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { deletionsQuery } from '../api/queries.js';
import { FilterBar, TextFilter, useFilters } from '../ui/filters.js';
import { FleetPage } from '../session/fleet-page.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager } from '../ui/pager.js';
import { formatFilters } from '../ui/query-string.js';
import { causeOf, formatCount } from '../ui/words.js';
import { DeletionsTable } from './deletions-table.js';

const SHOW = [
  { value: 'stuck', label: 'Only stuck' },
  { value: 'all', label: 'All' },
];

interface FacetProps {
  name: string;
  label: string;
  counts?: Record<string, number>;
  titleOf?: (value: string) => string;
}

/** A filter whose choices are the values that occur, the most common first. */
function Facet({ name, label, counts = {}, titleOf = String }: FacetProps): ReactNode {
  const [{ [name]: chosen }, change] = useFilters();
  const data = Object.entries({ ...(chosen && { [chosen]: 0 }), ...counts })
    .sort(([, a], [, b]) => b - a)
    .map(([value, count]) => ({ value, label: `${titleOf(value)} (${formatCount(count)})` }));
  return (
    <Select
      label={label}
      placeholder="Any"
      data={data}
      value={chosen ?? null}
      onChange={(value) => change({ [name]: value ?? undefined })}
      nothingFoundMessage="None occurs"
      comboboxProps={{ width: 320, position: 'bottom-start' }}
      clearable
      clearButtonProps={{ 'aria-label': `Any ${label.toLowerCase()}` }}
    />
  );
}

function Deletions(): ReactNode {
  const [filters, change] = useFilters();
  const { show, attention, errorCode, credentialsBinding, tenant, requestedBy, cursor } = filters;
  const narrowing = { attention, errorCode, credentialsBinding, tenant, requestedBy };
  const selector = { ...narrowing, stuck: show === 'all' ? undefined : true } as Schemas['DeletionSelector'];
  const query = useQuery({ ...deletionsQuery({ ...selector, cursor }), placeholderData: keepPreviousData });
  const counts = query.data?.counts;
  return (
    <>
      <FilterBar>
        <Select
          label="Show"
          data={SHOW}
          value={show === 'all' ? 'all' : 'stuck'}
          allowDeselect={false}
          onChange={(value) => change({ show: value === 'all' ? value : undefined })}
        />
        <Facet name="attention" label="Cause" counts={counts?.attention} titleOf={(reason) => causeOf(reason).title} />
        <Facet name="errorCode" label="Error code" counts={counts?.errorCode} />
        <Facet name="credentialsBinding" label="Credentials" counts={counts?.credentialsBinding} />
        <TextFilter name="tenant" label="Tenant" placeholder="Any" />
        <TextFilter name="requestedBy" label="Requested by" placeholder="Anyone" />
      </FilterBar>
      <Loaded query={query}>
        {(page) => (
          <>
            {/* A selection never outlives the filters that it was made under. */}
            <DeletionsTable
              key={formatFilters(filters)}
              page={page}
              selector={selector}
              isPaged={Boolean(cursor ?? page.next)}
              stale={query.isPlaceholderData}
            />
            {page.items.length === 0 &&
              (Object.values(narrowing).some(Boolean) || cursor ? (
                <Empty icon={SearchX} title="No deletion matches">
                  <Link to="/stuck">Clear the filters</Link>
                </Empty>
              ) : (
                <Empty icon={CircleCheck} title={show === 'all' ? 'No deletion is under way' : 'No deletion is stuck'}>
                  A deletion that needs a person shows up here by itself.
                </Empty>
              ))}
            <Pager page={page} noun="deletion" />
          </>
        )}
      </Loaded>
    </>
  );
}

export function StuckPage(): ReactNode {
  const own = (
    <Link to="/clusters" search={{ attention: 'true' }}>
      See your clusters that need a person
    </Link>
  );
  return (
    <FleetPage
      title="Stuck deletions"
      lead="The longest-running first. Select some to act on them together; you see a preview before anything is sent."
      instead={own}
    >
      <Deletions />
    </FleetPage>
  );
}
