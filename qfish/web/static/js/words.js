// Small pieces of English.

export const SIDES = ["left", "middle", "right"];

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** One of the library's messages, which start in lower case and have no full stop, as a sentence. */
export const sentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");

export const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
