// The colours of the style sheet, for canvases.

const NAMES = ["floor", "grid", "wall", "route", "start", "goal", "mark", "heat", "open", "text", "faint"] as const;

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

/** A colour between two that are written `#rgb` or `#rrggbb`, as a pixel of an `ImageData`. */
export function pixel(from: string, to = from, share = 0): number {
  const channel = (colour: string, index: number) => {
    const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
    return Number.parseInt(digits.slice(1 + 2 * index, 3 + 2 * index), 16);
  };
  const mixed = (index: number) => Math.round(channel(from, index) * (1 - share) + channel(to, index) * share);
  return (0xff << 24) | (mixed(2) << 16) | (mixed(1) << 8) | mixed(0);
}
