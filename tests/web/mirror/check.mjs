// node check.mjs KIND < cases.jsonl: ends with status 1 and the difference at the first answer that is not Python's.

import { deepStrictEqual } from "node:assert";
import { createInterface } from "node:readline";

const { answer } = await import(`./${process.argv[2]}.mjs`);
let count = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { given, expected } = JSON.parse(line);
  try {
    deepStrictEqual(JSON.parse(JSON.stringify(await answer(given))), expected);
  } catch (error) {
    console.log(`Case ${count + 1} differs.\nGiven: ${JSON.stringify(given)}\n${error.stack}`);
    process.exit(1);
  }
  count += 1;
}
console.log(`${count} cases agree.`);
