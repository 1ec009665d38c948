// Reading a game file while it is being typed, so nothing here fails: what is left open runs to the end of its line.

const TOML_TOKEN = new RegExp([
  /(?<comment>#[^\n]*)/,
  /(?<long>"""(?:[^\\]|\\[^]?)*?(?:"{3,5}|$)|'''[^]*?(?:'{3,5}|$))/,
  /(?<short>"(?:[^"\\\n]|\\.?)*"?|'[^'\n]*'?)/,
  /(?<sign>[[\]{}=,.\n])/,
  /(?<bare>[^\s[\]{}=,.#"']+)/,
].map((each) => each.source).join("|"), "g");

// It gives the tokens, and where the text ends. A token has `from`, `to`, `text`, its `kind` (comment, header, key,
// string or bare), the `path` of keys that leads to it, and its `holder`: the offset at which its table begins.
function readToml(text) {
  const tokens = [], opened = [];
  let table = { path: [], holder: -1 }, key = [], value = null, inHeader = false;
  const place = () => {
    const { path, holder } = opened.findLast((each) => each.sign === "{") ?? table;
    return { path: value ?? (inHeader ? key : [...path, ...key]), holder, kind: value ? "bare" : inHeader ? "header" : "key" };
  };
  const follow = (sign, at) => {
    if (sign === "\n" && !opened.length) [key, value, inHeader] = [[], null, false];
    else if (sign === "[" && !value) [inHeader, opened.length, key] = [true, 0, []];
    else if (sign === "]" && inHeader) table = { path: key, holder: at };
    else if (sign === "=" && !inHeader) value = place().path;
    else if (sign === "[" || (sign === "{" && value)) {
      opened.push({ sign, path: value, holder: at });
      if (sign === "{") [key, value] = [[], null];
    } else if ("]}".includes(sign) && opened.length) value = opened.pop().path;
    else if (sign === "," && opened.at(-1)?.sign === "{") [key, value] = [[], null];
  };
  for (const { 0: written, index: from, groups } of text.matchAll(TOML_TOKEN)) {
    const [previous, to] = [tokens.at(-1), from + written.length];
    if (groups.sign) follow(written, from);
    else if (groups.comment) tokens.push({ from, to, text: written, kind: "comment" });
    else {
      // A bracket that is not closed yet must not swallow the rest of the file.
      const startsLine = opened.length && /^ *=/.test(text.slice(to, to + 9)) && /\n\s*$/.test(text.slice(previous?.to, from));
      if (startsLine) [opened.length, key, value] = [0, [], null];
      const token = { from, to, text: written, ...place() };
      if (!value) key = [...key, written.replace(/^["']|["']$/g, "")];
      tokens.push(value && !groups.bare ? { ...token, kind: "string" } : token);
    }
  }
  return { tokens, end: place() };
}

// Where the text of a string lies, between its quotes.
function stringBody({ from, to, text }) {
  const quotes = text.match(/^("""|'''|.)/)[0];
  const isClosed = text.length >= 2 * quotes.length && text.endsWith(quotes) && !/^"[^]*(?<!\\)(\\\\)*\\"$/.test(text);
  return { from: from + quotes.length, to: isClosed ? to - quotes.length : to, quotes, isClosed };
}

// The keys and values that may stand at a path.
function shapeAt(shape, path) {
  return path.reduce((table, key) => (Object.hasOwn(table.keys ?? {}, key) ? table.keys[key] : table.any ?? {}), shape);
}
