/** The words of the export and embed dialogs. */

export const text = {
  close: "Close",
  cancel: "Cancel",
  copy: "Copy",
  copied: "Copied",
  selected: "Selected: now copy it",
  download: "Download",

  export: "Export",
  format: "Format",
  formats: {
    png: "PNG picture",
    svg: "SVG drawing",
    gif: "Animated GIF of the run",
    zip: "Every step, as a zip of PNGs",
  },
  width: "Width in pixels",
  height: "Height in pixels",
  asShown: "as shown",
  slideSize: "Slide, 1920 × 1080",
  exporting: "Exporting",
  save: (name: string): string => `Save ${name}`,
  caption: (step: number): string =>
    step === 0 ? "Start" : `${step % 2 ? "E" : "M"} step, iteration ${Math.ceil(step / 2)}`,
  wrongFormat: (found: string): string => `The format is ${found}. Choose "png", "svg", "gif" or "zip".`,
  tooLarge: "This browser cannot make a picture that large. Choose a smaller size.",
  wrongSize: (name: string, least: number, most: number): string =>
    `The ${name} must be a whole number of pixels from ${least} to ${most}.`,

  embed: "Embed",
  preview: "Preview",
  fields: {
    data: "Data",
    digits: "Digits",
    seed: "Seed",
    step: "Step",
    theme: "Theme",
    autoplay: "Autoplay",
    loop: "Loop",
    panels: "Panels",
    controls: "Controls",
  },
  still: "Still picture, for where WebAssembly is forbidden",
  folder: "Address of the folder with mixscope.js",
  localFolder: "Readers cannot reach this address. Put the dist folder on your site, and enter its address here.",
  script: "Script, for pages that allow one",
  iframe: "Frame, for pages that do not",
  file: "One file with everything inside, which works offline",
  tooManyPoints: (most: number): string =>
    `A snippet holds up to ${most.toLocaleString("en")} numbers. Use the file, or give the points by URL with "src".`,
  title: (figure: string): string => `mixscope: ${figure}`,
};
