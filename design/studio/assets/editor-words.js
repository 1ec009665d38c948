// What the editor knows of a game's words: their colours, what may be typed at a place, and what a word means.
// `completions.py` describes the words.

const RULE_TOKEN = new RegExp([
  /(?<comment>#[^\n]*)/,
  /(?<text>\\"[^\n]*?(?:\\"|$)|"[^"\n]*"?|'[^'\n]*'?)/,
  /\\./,
  /(?<number>\d+(?:\.\d+)?)/,
  /(?<name>[\p{L}_][\p{L}\p{N}_]*)/u,
].map((each) => each.source).join("|"), "gmu");
// What stands before the last name of a text, that name, and its brackets, which may hold two more levels.
const LAST_NAME = /([^]*?)(\w*)(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[[^[\]]*\])?$/;
const RULE_KEYWORDS = ["and", "or", "not", "in", "if", "elif", "else", "for", "while", "break", "pass"];
const PICKING_ONE = ["first", "chooses", "may_choose"]; // of the values that they are given
// What a text names, by what stands before it.
const QUOTED_AFTER = [
  [/\bcard\([^)]*$|\.name\s*[=!]=\s*$/, ["card"]],
  [/\b(site|square)\(\s*$/, ["place"]],
  [/\b(again|takes|may_take)\([^)]*$/, ["action"]],
  [/\bend\(\s*$/, ["ending"]],
  [/\bthrow\(\s*$/, ["die"]],
  [/\.deck\s*[=!]=\s*$/, ["deck"]],
  [/[\w\]]\[\s*$/, ["kind", "card"]],
  [/$/, ["text", "kind", "card"]],
];

class GameWords {
  constructor({ shape = {}, language = [], own = [], names = {}, each = {}, alike = {} } = {}) {
    Object.assign(this, { shape, names, each, alike });
    // A word of the language gives way to a name of the designer's.
    const taken = new Set(own.map((word) => `${word.of}.${word.name}`));
    const others = language.filter((word) => !taken.has(`${word.of}.${word.name}`));
    this.all = [...own.map((word) => ({ ...word, isOwn: true })), ...others];
    this.byName = new Map();
    for (const word of this.all) this.byName.set(word.name, [...(this.byName.get(word.name) ?? []), word]);
  }

  isRule(token) {
    return token.kind === "string" && Boolean(shapeAt(this.shape, token.path).rule);
  }

  // The parts of a token, each as [from, to, colour].
  *colours(token, text) {
    if (!this.isRule(token)) return yield [token.from, token.to, token.kind];
    const { from, to } = stringBody(token);
    yield [token.from, from, "quote"];
    for (const { 0: written, index, groups } of text.slice(from, to).matchAll(RULE_TOKEN)) {
      const plain = groups.comment ? "comment" : groups.text ? "string" : groups.number ? "bare" : "";
      const colour = groups.name ? this.#colourOf(written, text[from + index - 1] === ".") : plain;
      if (colour) yield [from + index, from + index + written.length, colour];
    }
    yield [to, token.to, "quote"];
  }

  // What may be typed at the cursor: { from, options }, or null.
  completions(text, cursor, isAsked) {
    const { tokens, end } = readToml(text.slice(0, cursor));
    const token = tokens.at(-1)?.to === cursor ? tokens.at(-1) : null, here = token ?? end;
    if (token?.kind === "comment" || (token?.kind === "string" && stringBody(token).isClosed)) return null;
    if (token && this.isRule(token)) return this.#inRule(text, token, isAsked);
    const shape = shapeAt(this.shape, here.path), from = token?.from ?? cursor;
    if (here.kind === "key" || here.kind === "header") {
      const isDue = token || isAsked || /[.[]/.test(text[cursor - 1] ?? "");
      return isDue ? { from, options: this.#keys(text, here, shape, cursor) } : null;
    }
    if (!token && !isAsked && !/= $/.test(text.slice(cursor - 2, cursor))) return null;
    const values = [...(shape.values ?? []), ...(this.names[shape.names] ?? []).map((name) => JSON.stringify(name))];
    if (token?.kind !== "string") return { from, options: values.map((label) => ({ label, type: "value" })) };
    const texts = values.filter((each) => each[0] === '"').map((each) => JSON.parse(each));
    return this.#quoted(texts, stringBody(token).from, stringBody(token).quotes, text, cursor);
  }

  // The words that the name at an offset may be: { from, to, words }, or null.
  meanings(text, offset) {
    const token = readToml(text).tokens.find((each) => each.from < offset && offset < each.to);
    const parts = token && this.isRule(token) ? [...this.colours(token, text)] : [];
    const [from, to, colour] = parts.find((each) => each[1] >= offset) ?? [];
    if (!(from <= offset && ["own", "word"].includes(colour))) return null;
    const words = this.#fitting(text.slice(token.from, from), this.#context(text, token));
    return { from, to, words: words.filter((word) => word.name === text.slice(from, to)) };
  }

  #colourOf(name, isMember) {
    if (RULE_KEYWORDS.includes(name)) return "keyword";
    const word = this.byName.get(name)?.find((each) => Boolean(each.of) === isMember);
    return word ? (word.isOwn ? "own" : "word") : "";
  }

  #keys(text, { kind, path, holder }, shape, cursor) {
    const others = readToml(text).tokens.filter((each) => each.kind === "key" && !(each.from <= cursor && cursor <= each.to));
    const given = others.filter((each) => each.holder === holder && String(each.path) === String(path)).map((each) => each.text);
    const isLast = /^[\w-]*[ \t]*([\n,}#]|$)/.test(text.slice(cursor, cursor + 200));
    const isTable = (inner) => inner.any || (inner.keys && !inner.names);
    const isDue = ([key, inner]) => isTable(inner) || (kind === "key" && !given.includes(key));
    const keys = Object.entries(shape.keys ?? {}).filter(isDue);
    const named = (this.names[shape.called] ?? []).map((name) => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name)));
    return [
      ...keys.map(([label, inner]) => ({
        label, type: "key", detail: inner.rule ? "a rule" : inner.usual && `usually ${inner.usual}`,
        apply: kind === "key" && isLast ? `${label} = ` : label, leadsOn: kind === "key" && isLast,
      })),
      ...named.map((label) => ({ label, type: "own" })),
    ];
  }

  #quoted(names, from, quote, text, cursor) {
    const isClosed = text.slice(cursor).split("\n", 1)[0].replace(/^[\p{L}\p{N}_ -]*/u, "").startsWith(quote);
    const options = [...new Set(names)].map((label) => ({ label, type: "value", apply: isClosed ? label : label + quote }));
    return { from, options };
  }

  #inRule(text, token, isAsked) {
    const start = stringBody(token).from, cursor = token.to, before = text.slice(start, cursor);
    const last = [...before.matchAll(RULE_TOKEN)].at(-1);
    const typed = last && last.index + last[0].length === before.length ? last : Object.assign([""], { groups: {} });
    const lead = before.slice(0, before.length - typed[0].length), from = start + lead.length;
    if (typed.groups.text) {
      const quote = typed[0].match(/^\\?./)[0], [, kinds] = QUOTED_AFTER.find(([pattern]) => pattern.test(lead));
      if (typed[0].length > quote.length && typed[0].endsWith(quote)) return null;
      return this.#quoted(kinds.flatMap((kind) => this.names[kind] ?? []), from + quote.length, quote, text, cursor);
    }
    const isMember = lead.endsWith("."), isNew = /\bfor\s+[\w\s,]*$/.test(lead) && !/\sin\s[\w\s,]*$/.test(lead);
    if (typed.groups.comment || typed.groups.number || isNew || !(typed.groups.name || isMember || isAsked)) return null;
    const context = this.#context(text, token);
    const options = this.#fitting(lead, context).map((word) => this.#option(word, text[cursor]));
    if (isMember) {
      const isUnsure = new Set(options.map((each) => each.word.of)).size > 2;
      return { from, options: options.map((each) => (isUnsure ? { ...each, detail: `of a ${each.word.of}` } : each)) };
    }
    const locals = [...context.keys()];
    options.push(...locals.map((label) => ({ label, type: "local", boost: 2 })));
    return { from, options: [...options, ...RULE_KEYWORDS.map((label) => ({ label, type: "keyword", boost: -1 }))] };
  }

  #option(word, following) {
    const given = word.spelling.match(/\(.*/)?.[0] ?? "";
    const apply = word.name + (given && following !== "(" ? (given === "()" ? given : "(") : "");
    return { label: word.name, detail: given, apply, word, type: word.isOwn ? "own" : "word", boost: word.isOwn ? 1 : 0 };
  }

  // The words that can follow a text. After a dot: the members of what stands before it or, if unknown, of anything.
  #fitting(lead, context, depth = 0) {
    if (!lead.endsWith(".")) return this.all.filter((word) => !word.of);
    const type = this.#typeOf(lead.slice(0, -1), context, false, depth), members = this.all.filter((word) => word.of);
    return type ? members.filter((word) => [type, this.alike[type]].includes(word.of)) : members;
  }

  // The names that a rule, its table's `choose` or its definition's head give, each with the text of its value.
  #context(text, token) {
    const tokens = readToml(text).tokens.filter((each) => each.kind === "string" && each.holder === token.holder);
    const body = (each) => (each ? text.slice(stringBody(each).from, stringBody(each).to) : "");
    const sibling = (key) => body(tokens.find((each) => String(each.path) === String([...token.path.slice(0, -1), key])));
    const choose = sibling("choose").trim().replace(/^(site|slot|bridge)$/, "$1 in $1s")
      .replace(/^crossing$/, "bridge in crossings");
    const own = token.path.at(-1) === "choose" ? "" : body(tokens.find((each) => each.from === token.from));
    const rules = `for ${choose}\n${token.path.at(-1) === "then" ? sibling("do") : ""}\n${own}`, names = new Map();
    const head = token.path[0] === "define" ? token.path.at(-1).match(/\((.*)\)/)?.[1] ?? "" : "";
    const isOnBoard = token.path[0] === "squares" || token.path[0] === "board";
    for (const name of [...(head.match(/\w+/g) ?? []), ...(isOnBoard ? ["square"] : [])]) names.set(name, {});
    if (token.path[0] === "decks") names.set("this", { value: "nothing" });
    return this.#withNamesOf(rules, names);
  }

  #withNamesOf(rules, known) {
    const names = new Map(known);
    for (const [, targets, values] of rules.matchAll(/\bfor\s+([\w\s,]+?)\s+in\s+(?=((?:[\w.]|\((?:[^()]|\([^()]*\))*\))*))/g)) {
      for (const name of targets.match(/\w+/g) ?? []) names.set(name, { values });
    }
    for (const [, name, value] of rules.matchAll(/(?:^|[;:])\s*(\w+)\s*=(?!=)\s*(?=([^\n;]*))/gm)) {
      const isCounter = this.byName.get(name)?.some((word) => word.isOwn && !word.of);
      if (!names.has(name) && !isCounter) names.set(name, { value: value.trim() });
    }
    return names;
  }

  // Of the chain of names, members and calls with which a text ends. With `asLoop`, of the items that it gives.
  #typeOf(text, context, asLoop = false, depth = 0) {
    const deeper = (inner, isLoop, names = context) => this.#typeOf(inner.trim(), names, isLoop, depth + 1);
    const [, lead, name, brackets = ""] = text.slice(-300).match(LAST_NAME);
    const isCall = brackets[0] === "(", listed = brackets.match(/^\(\s*([\w.]+)\s+for\s/)?.[1];
    if (depth > 8) return undefined;
    if (isCall && (name ? PICKING_ONE.includes(name) : asLoop)) {
      return listed ? deeper(listed, false, this.#withNamesOf(brackets, context)) : deeper(brackets.slice(1, -1), true);
    }
    const local = !lead.endsWith(".") && !isCall && context.get(name), wantsItem = asLoop || brackets[0] === "[";
    const isMeant = (each) => each.name === name && each.spelling.includes("(") === isCall;
    const word = !local && this.#fitting(lead, context, depth + 1).find(isMeant);
    if (word?.body) return deeper(word.body, wantsItem);
    const source = local?.value ?? local?.values;
    // A thing is often called by the name of its type.
    const type = (source ? deeper(source, Boolean(local.values)) : word?.gives) ?? this.all.find((each) => each.of === name)?.of;
    return wantsItem && !word?.many ? this.each[type] : type;
  }
}
