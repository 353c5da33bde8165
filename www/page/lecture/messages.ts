/** What the deck tells a teacher about a file. The words are in slides.html. */

export type Message = "tooLarge" | "notText" | "noSlides" | "notKept" | "badTex";

const box = document.querySelector("#messages") as HTMLElement;
const list = box.querySelector("[role=alert]") as HTMLElement;
const words = (document.querySelector("#words") as HTMLTemplateElement).content;

export function say(message: Message, blanks: Record<string, string | number>): void {
  const line = document.createElement("p");
  const text = words.getElementById(message)?.textContent ?? "";
  line.textContent = text.replace(/\{(\w+)\}/g, (_, name: string) => `${blanks[name]}`);
  box.hidden = false;
  list.append(line);
}

export function clearMessages(): void {
  box.hidden = true;
  list.replaceChildren();
}

box.querySelector("button")?.addEventListener("click", clearMessages);
