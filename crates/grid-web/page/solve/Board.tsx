import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import {
  area,
  boxAround,
  centre,
  distance,
  keyOf,
  least,
  type Point,
  type Shaper,
  shaper,
  viewBox,
} from "../geometry";
import type { Lattice, Mark, Site } from "../protocol";
import { useWords } from "../words";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** The most pixels for the side of a square. */
const LARGEST_CELL = 72;

interface Props {
  label: string;
  lattice: Lattice;
  cells: [Site, Mark][];
  /** The user has clicked, dragged over or pressed a key on these sites. */
  onStroke: (sites: Site[]) => void;
  /** What lies on the cells, given the site that is pointed at. */
  children?: (shape: Shaper, pointed?: Site) => ComponentChildren;
}

/** Cells that take a mouse, a finger or the arrow keys. */
export function Board({ label, lattice, cells, onStroke, children }: Props) {
  const words = useWords();
  const [pointed, setPointed] = useState<number | undefined>(undefined);
  const [stroke, setStroke] = useState<number[]>([]);
  const pending = useRef<number[]>([]);
  const { shape, polygons, box, background } = useMemo(() => {
    const sites = cells.map(([site]) => site);
    const shape = shaper(lattice, sites);
    const polygons = sites.map(shape);
    const background = cells.map(([site, mark], index) => (
      <path
        class={`cell ${mark}`}
        d={area([shape(site)])}
        data-index={index}
        data-site={keyOf(site)}
      />
    ));
    return { shape, polygons, box: boxAround(polygons, 0.35), background: <g>{background}</g> };
  }, [lattice, cells]);

  const sitesOf = (indices: number[]) =>
    indices.flatMap((index) => cells.slice(index, index + 1)).map(([site]) => site);
  const follow = (event: PointerEvent) => {
    const found = document
      .elementFromPoint(event.clientX, event.clientY)
      ?.getAttribute("data-index");
    const index = found ? Number(found) : undefined;
    setPointed(index);
    if (index !== undefined && event.buttons === 1 && !pending.current.includes(index)) {
      setStroke((pending.current = [...pending.current, index]));
    }
  };
  const finish = (isKept: boolean) => {
    if (isKept && pending.current.length > 0) onStroke(sitesOf(pending.current));
    setStroke((pending.current = []));
  };
  const press = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow) setPointed(pointed === undefined ? 0 : neighbour(polygons, pointed, arrow));
    else if (event.key === " " || event.key === "Enter") onStroke(sitesOf([pointed ?? 0]));
    else return;
    event.preventDefault();
  };

  const [site, mark] = cells[pointed ?? -1] ?? [];
  return (
    <>
      <svg
        class="board editable"
        viewBox={viewBox(box)}
        style={{ maxWidth: `${box.width * LARGEST_CELL}px` }}
        role="application"
        aria-label={`${label}. ${words.solve.keys}`}
        tabindex={0}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          follow(event);
        }}
        onPointerMove={follow}
        onPointerUp={() => finish(true)}
        onPointerCancel={() => finish(false)}
        onPointerLeave={() => setPointed(undefined)}
        onKeyDown={press}
      >
        {background}
        <g class="above">
          {children?.(shape, site)}
          <path class="stroke" d={area(sitesOf(stroke).map(shape))} />
          {site && <path class="cursor" d={area([shape(site)])} />}
        </g>
      </svg>
      <p class="unseen" aria-live="polite">
        {site && mark && `${words.site(site, lattice === "cube")}: ${words.solve.marks[mark]}`}
      </p>
    </>
  );
}

/** The nearest of the `polygons` in the direction of an arrow, or else the same one. */
function neighbour(polygons: Point[][], index: number, [right, down]: Point): number {
  const centres = polygons.map(centre);
  const from = centres[index] ?? [0, 0];
  const cost = (to: Point) => {
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    const [ahead, aside] = [x * right + y * down, Math.abs(x * down - y * right)];
    return ahead > 0.45 ? distance(from, to) + aside : Infinity;
  };
  return centres.indexOf(least(centres, cost) ?? from);
}
