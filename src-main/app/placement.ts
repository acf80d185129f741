/** Where the window was when it last closed, and where that puts it on today's displays. */
import fs from 'node:fs';
import * as z from 'zod/mini';
import { messageOf } from '../../src-shared/wording/phrases.ts';

export const SMALLEST = { width: 900, height: 600 };
const USUAL = { width: 1180, height: 760 };

const areaSchema = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() });
const placementSchema = z.object({ bounds: areaSchema, isMaximized: z.boolean() });
type Area = z.infer<typeof areaSchema>;
export type Placement = z.infer<typeof placementSchema>;

/** A missing or broken file costs only the position. */
export function readPlacement(file: string): Placement | undefined {
  try {
    return placementSchema.parse(JSON.parse(fs.readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}

export function savePlacement(file: string, placement: Placement): void {
  try {
    fs.writeFileSync(file, JSON.stringify(placement));
  } catch (error) {
    console.error(`The window’s position could not be saved: ${messageOf(error)}`);
  }
}

function overlap(a: Area, b: Area): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/** The lower limit wins, so that on a tiny display the title bar is still within reach. */
function clamp(value: number, least: number, most: number): number {
  return Math.round(Math.max(least, Math.min(value, most)));
}

/** Wholly on the display that holds most of it; if none holds any, in the middle of the primary one. */
export function fitOnScreen(saved: Area | undefined, displays: readonly Area[], primary: Area): Area {
  const own =
    saved &&
    displays.filter((each) => overlap(saved, each) > 0).toSorted((a, b) => overlap(saved, b) - overlap(saved, a))[0];
  const area = own ?? primary;
  const width = clamp((saved ?? USUAL).width, SMALLEST.width, area.width);
  const height = clamp((saved ?? USUAL).height, SMALLEST.height, area.height);
  const { x, y } = own ? saved : { x: area.x + (area.width - width) / 2, y: area.y + (area.height - height) / 2 };
  return {
    x: clamp(x, area.x, area.x + area.width - width),
    y: clamp(y, area.y, area.y + area.height - height),
    width,
    height,
  };
}
