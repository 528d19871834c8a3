// Measures what the browser client costs a phone. Its arguments name the parts to run, and with none it runs them all.

import { measureIdle } from "./client/idle.js";
import { measureLoading } from "./client/loading.js";
import { measureMemory } from "./client/memory.js";
import { measureScenes } from "./client/scenes.js";
import { scoped } from "../support/scope.js";

const PARTS = new Map(Object.entries({ frames: measureScenes, idle: measureIdle, loading: measureLoading, memory: measureMemory }));

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !PARTS.has(name));
if (unknown) throw new Error(`There is no part called ${unknown}. The parts are: ${[...PARTS.keys()].join(", ")}.`);
for (const [name, measure] of PARTS) if (asked.length === 0 || asked.includes(name)) await scoped(measure);
