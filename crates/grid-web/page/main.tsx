import { render } from "preact";
import { useEffect, useState } from "preact/hooks";

import { BLANK_LESSON, fromAddress, type Link, toAddress, type View, VIEWS } from "./address";
import { Best, FIRST_GRID } from "./best/Best";
import { useHistory } from "./hooks";
import icon from "./icon.svg";
import { Learn } from "./learn/Learn";
import { GALLERY } from "./solve/gallery";
import { Solve } from "./solve/Solve";
import { wordsFor, WordsContext } from "./words";

/** Browsers and chat programs cut a longer address. */
const LONGEST_ADDRESS = 200_000;
/** Browsers refuse an address that changes too often. */
const MILLISECONDS_TO_SETTLE = 150;

function App({ link }: { link?: Link }) {
  const [view, setView] = useState<View>(link?.view ?? "learn");
  const [words, setWords] = useState(wordsFor(link?.language ?? navigator.language));
  const [isDark, setDark] = useState(matchMedia("(prefers-color-scheme: dark)").matches);
  const [isUnknown, setUnknown] = useState(!link);
  // A link that is opened later starts its view afresh.
  const [visits, setVisits] = useState(0);
  const histories = {
    learn: useHistory(link?.questions.learn ?? BLANK_LESSON),
    solve: useHistory(link?.questions.solve ?? GALLERY.pentominoes),
    best: useHistory(link?.questions.best ?? FIRST_GRID),
  };
  const { value, undo, redo } = histories[view];

  const address = toAddress(view, words.language, value);
  const isTooLong = address.length > LONGEST_ADDRESS;
  useEffect(() => {
    if (isUnknown) return;
    const timer = setTimeout(
      () => history.replaceState(null, "", isTooLong ? `#view=${view}` : address),
      MILLISECONDS_TO_SETTLE,
    );
    return () => clearTimeout(timer);
  }, [address, isUnknown]);

  useEffect(() => {
    document.documentElement.lang = words.language;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    window.onhashchange = ({ newURL }) => {
      const link = fromAddress(new URL(newURL).hash);
      setUnknown(!link);
      if (!link) return;
      const { learn, solve, best } = link.questions;
      if (learn) histories.learn.change(learn);
      if (solve) histories.solve.change(solve);
      if (best) histories.best.change(best);
      if (link.language) setWords(wordsFor(link.language));
      setView(link.view);
      setVisits(visits + 1);
    };
    window.onkeydown = (event) => {
      const isInText =
        event.target instanceof Element && event.target.matches("[type=text], textarea");
      if (isInText || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)?.();
    };
  });

  const other = wordsFor(words.language === "en" ? "ko" : "en");
  return (
    <WordsContext.Provider value={words}>
      <header>
        <h1>
          <img src={icon} alt="" /> Gridwork
        </h1>
        <nav>
          {VIEWS.map((name) => (
            <button aria-current={name === view && "page"} onClick={() => setView(name)}>
              {words.views[name]}
            </button>
          ))}
        </nav>
        <div class="row quiet">
          <button disabled={!undo} onClick={undo}>
            {words.undo}
          </button>
          <button disabled={!redo} onClick={redo}>
            {words.redo}
          </button>
          <button aria-pressed={isDark} onClick={() => setDark(!isDark)}>
            {words.dark}
          </button>
          <button lang={other.language} onClick={() => setWords(other)}>
            {other.name}
          </button>
        </div>
      </header>
      <main key={visits}>
        {isUnknown && (
          <p class="problem" role="alert">
            {words.laterLink}
          </p>
        )}
        {isTooLong && <p class="hint">{words.tooLongForLink}</p>}
        {view === "learn" && <Learn {...histories.learn} />}
        {view === "solve" && <Solve {...histories.solve} />}
        {view === "best" && <Best {...histories.best} />}
      </main>
      <footer>{words.footer}</footer>
    </WordsContext.Provider>
  );
}

render(<App link={fromAddress(location.hash)} />, document.getElementById("page") ?? document.body);
