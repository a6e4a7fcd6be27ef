import * as classic from '@aws-sdk/client-elastic-load-balancing';
import * as v2 from '@aws-sdk/client-elastic-load-balancing-v2';
import { collect, type Item } from './item.js';
import type { Tags } from './marks.js';
import type { Session } from './session.js';

const MAX_IDS_PER_TAG_REQUEST = 20;

/** These APIs cannot filter by tag, so each function lists all of its kind in the region. */
export const BALANCER_KINDS: Record<string, (session: Session) => Promise<Item[]>> = {
  async classic_load_balancer({ elb: client, options }) {
    const items = await collect(classic.paginateDescribeLoadBalancers({ client }, {}, options), (page) =>
      page.LoadBalancerDescriptions?.map((it) => ({
        id: it.LoadBalancerName,
        createdAt: it.CreatedTime,
        vpcId: it.VPCId,
      })),
    );
    return withTags(items, async (LoadBalancerNames) => {
      const answer = await client.send(new classic.DescribeTagsCommand({ LoadBalancerNames }), options);
      return new Map(answer.TagDescriptions?.map((it) => [it.LoadBalancerName, it.Tags]));
    });
  },

  async load_balancer(session) {
    const pages = v2.paginateDescribeLoadBalancers({ client: session.elbV2 }, {}, session.options);
    const items = await collect(pages, (page) =>
      page.LoadBalancers?.map((it) => ({
        id: it.LoadBalancerArn,
        name: it.LoadBalancerName,
        createdAt: it.CreatedTime,
        vpcId: it.VpcId,
      })),
    );
    return withTags(items, (arns) => tagsByArn(session, arns));
  },

  async target_group(session) {
    const pages = v2.paginateDescribeTargetGroups({ client: session.elbV2 }, {}, session.options);
    const items = await collect(pages, (page) =>
      page.TargetGroups?.map((it) => ({ id: it.TargetGroupArn, name: it.TargetGroupName })),
    );
    return withTags(items, (arns) => tagsByArn(session, arns));
  },
};

type TagsById = Map<string | undefined, Tags | undefined>;

async function tagsByArn({ elbV2, options }: Session, ResourceArns: string[]): Promise<TagsById> {
  const answer = await elbV2.send(new v2.DescribeTagsCommand({ ResourceArns }), options);
  return new Map(answer.TagDescriptions?.map((it) => [it.ResourceArn, it.Tags]));
}

async function withTags(items: Item[], readTags: (ids: string[]) => Promise<TagsById>): Promise<Item[]> {
  const tagged: Item[] = [];
  for (let start = 0; start < items.length; start += MAX_IDS_PER_TAG_REQUEST) {
    const batch = items.slice(start, start + MAX_IDS_PER_TAG_REQUEST);
    const tags = await readTags(batch.flatMap(({ id }) => id ?? []));
    tagged.push(...batch.map((item) => ({ ...item, tags: tags.get(item.id) })));
  }
  return tagged;
}
