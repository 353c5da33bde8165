/** The tables that the workbench shows until it is given one. */

import faithful from "../../data/faithful.csv" with { type: "text" };
import galaxies from "../../data/galaxies.csv" with { type: "text" };
import iris from "../../data/iris.csv" with { type: "text" };
import penguins from "../../data/penguins.csv" with { type: "text" };

/** Each one's text, and the columns to ignore. Three measurements keep the first picture small. */
export const EXAMPLES: Record<string, { body: string; ignored?: number[] }> = {
  penguins: { body: penguins, ignored: [1, 5, 6] },
  faithful: { body: faithful },
  iris: { body: iris },
  galaxies: { body: galaxies },
};
