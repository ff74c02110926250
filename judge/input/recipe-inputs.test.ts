import { expect, test } from "vitest";
import { described, FORMATS } from "../../tests/input-formats.ts";
import { Random } from "../core/random.ts";
import { changedRecipe, EXTREMES } from "./choose/recipe/recipe.ts";
import { validInput } from "./parse.ts";
import { recipeDrawer } from "./recipe-inputs.ts";

test.for(Object.entries(FORMATS))("every recipe makes a valid input for %s", ([, [yaml]]) => {
  const description = described(yaml);
  const [drawer, random] = [recipeDrawer(description, 1), new Random(1)];
  for (const start of EXTREMES) {
    for (let [recipe, changes] = [start, 0]; changes < 4; changes++) {
      const { value, text } = drawer.draw(recipe, random.int(2, 12));
      expect(validInput(description, value)?.text).toBe(text);
      recipe = changedRecipe(recipe, drawer.needs(), random);
    }
  }
});

test.for([
  [
    "[{ string: { length: 1..9, chars: a-z } }]",
    { values: [["least", "second", "last"]] },
    "aaab",
    "aaaaaaaab",
  ],
  [
    "[{ line: { N: 1..7 } }, { permutation: { length: N } }]",
    { values: [["rising", "falling", "secondHalf"]] },
    /^4\n1 \d \d \d\n$/,
    /^7\n1 \d \d 7 \d \d \d\n$/,
  ],
  ["[{ line: { N: 1..1e9 } }]", { values: [["prime"]] }, "17", "999999937"],
  [
    "[{ line: { N: 2..5 } }, { tree: { nodes: N } }]",
    { tree: "path", edges: { order: "reversed" } },
    "4\n3 4\n2 3\n1 2\n",
    "5\n4 5\n3 4\n2 3\n1 2\n",
  ],
])("a recipe for %s keeps its pattern at the bounds", ([yaml, changes, small, large]) => {
  const drawer = recipeDrawer(described(yaml), 1);
  const recipe = { ...EXTREMES[0], ...(changes as object) };
  expect(drawer.draw(recipe, 4).text).toMatch(small as string);
  expect(drawer.draw(recipe).text).toMatch(large as string);
});
