/** Places notes once, with no animation. d3-force is deterministic, so the same notes always get the same places. */
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { SimulationNodeDatum } from 'd3-force';
import type { GraphNode, NoteGraph } from '../../src-shared/domain/memory.ts';

export const MOST_DRAWN = 120;
const MOST_LINES = 600;
const TICKS = 200;
const PRECEDENCE: readonly GraphNode['kind'][] = ['index', 'missing', 'unlisted', 'note'];

/** `x` and `y` are percentages of the drawing. */
export interface PlacedNode extends GraphNode {
  readonly x: number;
  readonly y: number;
}

export interface Drawing {
  readonly nodes: readonly PlacedNode[];
  readonly lines: readonly { readonly from: PlacedNode; readonly to: PlacedNode }[];
}

/** Of too many notes, those that need attention are drawn, and then those with the most links. */
function toDraw(graph: NoteGraph): GraphNode[] {
  const rank = ({ kind }: GraphNode): number => PRECEDENCE.indexOf(kind);
  return graph.toSorted((a, b) => rank(a) - rank(b) || b.linksTo.length - a.linksTo.length).slice(0, MOST_DRAWN);
}

function percentAmong(values: readonly number[]): (value: number) => number {
  const least = Math.min(...values);
  const span = Math.max(...values) - least;
  return (value) => (span < 1 ? 50 : (100 * (value - least)) / span);
}

export function layOut(graph: NoteGraph): Drawing {
  const bodies: (SimulationNodeDatum & { node: GraphNode })[] = toDraw(graph).map((node) => ({ node }));
  const byKey = new Map(bodies.map((body) => [body.node.key, body]));
  const links = bodies
    .flatMap((source) =>
      source.node.linksTo.flatMap((key) => {
        const target = byKey.get(key);
        return target ? { source, target } : [];
      }),
    )
    .slice(0, MOST_LINES);
  forceSimulation(bodies)
    .force('links', forceLink(links).distance(90))
    .force('repulsion', forceManyBody().strength(-220))
    .force('room', forceCollide(46))
    .force('x', forceX().strength(0.12))
    .force('y', forceY().strength(0.08))
    .stop()
    .tick(TICKS);

  const across = percentAmong(bodies.map(({ x = 0 }) => x));
  const down = percentAmong(bodies.map(({ y = 0 }) => y));
  const place = ({ node, x = 0, y = 0 }: (typeof bodies)[number]): PlacedNode => ({
    ...node,
    x: across(x),
    y: down(y),
  });
  return {
    // Top to bottom: in any other order, the arrow keys turn back wherever the next note is drawn higher.
    nodes: bodies.map(place).toSorted((a, b) => a.y - b.y),
    lines: links.map(({ source, target }) => ({ from: place(source), to: place(target) })),
  };
}
