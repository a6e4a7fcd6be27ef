import { useQuery } from '@tanstack/react-query';
import { FileBox, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { plansQuery } from '../api/queries.js';
import { useRoleObstacle } from '../session/roles.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Page } from '../ui/page.js';
import { CreateForm } from './create-form.js';

export function CreatePage(): ReactNode {
  const obstacle = useRoleObstacle('provisioner');
  const plans = useQuery({ ...plansQuery, enabled: !obstacle });
  return (
    <Page title="Create a cluster" lead="A plan gives the Shoot's spec, and says which parts of it you may change.">
      {obstacle ? (
        <Empty icon={Lock} title="You cannot create clusters">
          {obstacle}
        </Empty>
      ) : (
        <Loaded query={plans}>
          {([first, ...others]) =>
            first ? (
              <CreateForm plans={[first, ...others]} />
            ) : (
              <Empty icon={FileBox} title="There are no plans yet">
                An admin adds one with <code>shootkeeper apply -f plan.yaml</code>.
              </Empty>
            )
          }
        </Loaded>
      )}
    </Page>
  );
}
