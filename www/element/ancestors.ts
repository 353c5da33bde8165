/** An element and all that it lies in, nearest first: out of shadow roots, and out of frames of the same origin. */
export function ancestorsOf(element: Element | null | undefined): Element[] {
  if (!element) return [];
  const { assignedSlot, parentElement, parentNode, ownerDocument } = element;
  const outer = assignedSlot ?? parentElement ?? (parentNode as ShadowRoot | null)?.host;
  return [element, ...ancestorsOf(outer ?? ownerDocument.defaultView?.frameElement)];
}
