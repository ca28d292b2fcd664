// Finding and making elements. Text only ever enters the page as text nodes.

/** The element of index.html with that id. */
export function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** The button with that id, which from now on does `action`. */
export function button(id: string, action: (event: MouseEvent) => void): HTMLButtonElement {
  const found = element(id, HTMLButtonElement);
  found.addEventListener("click", action);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that a selection stays and a screen reader does not repeat it. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Shows a value, unless the user is typing in that field. */
export function setNumber(input: HTMLInputElement, value: number): void {
  if (input.valueAsNumber !== value && !input.matches(":focus:invalid")) input.valueAsNumber = value;
}

export function radios(name: string): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>(`input[name=${name}]`)];
}

/** Whether keys and pastes that go to that element are its own. */
export function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, input[type=text], input[type=number]");
}

/** Sizes a canvas to the device's pixels, and clears it. */
export function freshContext(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser has no canvas");
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  context.resetTransform();
  context.clearRect(0, 0, across, down);
  return context;
}

/** Shows or hides the element with that id. */
export function show(id: string, isShown: boolean): void {
  element(id, HTMLElement).hidden = !isShown;
}
