import { createContext } from "preact";
import { useContext } from "preact/hooks";

import { english } from "./english";
import { korean } from "./korean";

export type Words = typeof english;

export const WordsContext = createContext(english);
export const useWords = (): Words => useContext(WordsContext);
export const wordsFor = (language: string): Words => (/^ko\b/.test(language) ? korean : english);
