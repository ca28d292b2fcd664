// The colours of the style sheet, for canvases.

const GROUND = ["floor", "grid", "wall", "ice", "mud", "coin", "heat", "lit"] as const;
const NAMES = [...GROUND, "route", "start", "goal", "mark", "open", "text", "faint"] as const;

export type Palette = Record<(typeof NAMES)[number], string>;

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

const palettes = new Map<boolean, Palette>();

export function palette(): Palette {
  let colours = palettes.get(darkScheme.matches);
  if (!colours) {
    const style = getComputedStyle(document.documentElement);
    colours = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()])) as Palette;
    palettes.set(darkScheme.matches, colours);
  }
  return colours;
}

/** One of many colours that differ from their neighbours in the count, and show well on the floor. */
export function hue(index: number): string {
  const degrees = Math.round(220 + 137.5 * index) % 360;
  // Yellows and greens are the brightest at a given lightness.
  const isBright = degrees > 35 && degrees < 200;
  return `hsl(${degrees} 70% ${darkScheme.matches ? (isBright ? 55 : 70) : isBright ? 30 : 45}%)`;
}

/** A colour between two that are written `#rgb` or `#rrggbb`, as a pixel of an `ImageData`. */
export function pixel(from: string, to = from, share = 0): number {
  const channel = (colour: string, index: number) => {
    const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
    return Number.parseInt(digits.slice(1 + 2 * index, 3 + 2 * index), 16);
  };
  const mixed = (index: number) => Math.round(channel(from, index) * (1 - share) + channel(to, index) * share);
  return (0xff << 24) | (mixed(2) << 16) | (mixed(1) << 8) | mixed(0);
}
