/** Something that Stillkept declines to do. Its message names the cause and the next step, and is no sign of a bug. */
export class Refusal extends Error {}
