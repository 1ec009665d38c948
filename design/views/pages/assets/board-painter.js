"use strict";

// Paints one picture of a board: the whole of a track, or a map with all its layers or with one.
const BOARD_MARKS = { lit: "#ffd400", litPaper: "#fff6b8", picked: "#6a51a3", changed: "rgba(106, 81, 163, 0.4)", lost: "#c81e1e" };
const NEAR_PIXELS = 44; // a place that is this large shows all its words

class BoardPainter extends MovePainter {
  // `shown` is what the board was given to show. `layer` is null unless the layers lie side by side.
  // `glide` is how far the pawns that moved have come, from 0 to 1, and `seen` is the box that is in view.
  constructor(context, scale, board, { layer, glide, seen }) {
    super(context, board.scene.look, scale);
    Object.assign(this, { scene: board.scene, shown: board.shown, moved: board.moved?.[layer ?? 0], layer, glide });
    this.edges = board.edgesIn(layer);
    this.places = board.placesIn(layer).filter(({ x, y, size }) => x > seen[0] - 4 * size && x < seen[2] + 4 * size && y > seen[1] - size && y < seen[3] + size);
    this.hasWedges = layer === null && this.scene.layers?.length > 1;
    this.legible = this.scene.names.length > 400 ? 28 : 15; // the pixels that a place needs to show its name
    this.lit = new Set(this.shown.marked?.places);
    this.traps = new Set(this.shown.traps);
  }

  paintAll(photo) {
    const isUnder = ({ style }) => this.scene.kind === "map" || style in this.look.levels;
    this.paintGround(photo);
    for (const edge of this.edges.filter(isUnder)) this.paintEdge(edge);
    for (const place of this.places) this.paintPlace(place);
    for (const edge of this.edges.filter((each) => !isUnder(each))) this.paintEdge(edge);
    for (const place of this.places) this.paintPieces(place);
    if (this.moved) this.paintMoves();
    for (const place of this.places) this.paintRings(place);
    for (const place of this.places) this.paintWords(place);
    this.paintMilestones();
    for (const edge of this.edges) this.paintEdgeBadges(edge);
    for (const place of this.places) this.paintPawns(place);
    for (const place of this.places) this.paintBadges(place);
    if (this.moved) this.paintLosses();
  }

  outline(place) {
    return [this.look.outlines[place.outline]];
  }

  numbered(number) {
    return this.scene.places[this.scene.names[number]];
  }

  shadeOf({ name, site }) {
    const { shades } = this.shown;
    return shades && (shades[[name, site].find((each) => each !== undefined && Object.hasOwn(shades, each))] ?? { fill: this.look.colors.paper });
  }

  slotsOf({ held }) {
    return Object.entries(held.slots ?? {}).filter(([layer]) => this.layer === null || Number(layer) === this.layer);
  }

  paintGround(photo) {
    const { context, scene } = this;
    const box = ([left, top, right, bottom], fillStyle, radius) => {
      context.beginPath();
      context.roundRect(left, top, right - left, bottom - top, radius);
      context.fillStyle = fillStyle;
      context.fill();
    };
    if (!scene.names.length && !scene.backdrop) return;
    box(scene.box, this.look.colors.mat, 14);
    if (photo?.complete && photo.naturalWidth) {
      const [left, top, right, bottom] = scene.backdrop.box;
      context.drawImage(photo, left, top, right - left, bottom - top);
    }
    for (const { box: [left, top, right, bottom], fill, label } of scene.scenery ?? []) {
      box([left + 1, top + 1, right - 1, bottom - 1], fill, 8);
      if (label) this.write(label, (left + right) / 2, (top + bottom) / 2, { height: Math.min(30, (bottom - top) / 2), width: 0.9 * (right - left) });
    }
    const titles = this.layer === null ? scene.panes?.filter(({ title }) => title) ?? [] : [{ title: scene.layers[this.layer], box: scene.box }];
    for (const { title, box: [left, top, right] } of titles) {
      const height = Math.min(this.atLeast(20, 13), this.layer === null ? 40 : 0.09 * (right - left));
      this.write(title, (left + right) / 2, top - 0.7 * height, { height, width: right - left, bold: true });
    }
  }

  paintEdge(edge) {
    const { marked, picked, edgeShades } = this.shown;
    const [pens, shade] = [edge.pens ?? this.look.edges[edge.style], edgeShades?.[edge.id]];
    const width = edge.rails ? 14 : pens[0].width;
    const glow = (stroke, more, pixels) => this.paint([edge.line], { stroke, width: width + this.atLeast(more, pixels) });
    if (this.moved?.claimed.includes(edge.id)) glow(BOARD_MARKS.changed, 20, 10);
    if (picked?.edge === edge.id && edge.id !== undefined || picked?.edge === edge.name) glow(BOARD_MARKS.picked, 10, 8);
    else if (marked?.edges?.includes(edge.id)) for (const pen of [[INK, 13, 11], [BOARD_MARKS.lit, 10, 8]]) glow(...pen);
    if (shade && this.scene.kind === "map") {
      for (const [stroke, rim] of [["#566072", 2], [shade.fill, 0]]) this.paint([edge.line], { stroke, width: 4 + 12 * shade.strength + rim });
      return this.paint(edge.head ?? [], { fill: "#566072" });
    }
    // On a photo, the roads are already drawn.
    this.context.globalAlpha = this.scene.backdrop && edge.style === "track" ? 0.35 : 1;
    const bolder = edge.style && !(edge.style in this.look.levels) ? Math.max(1, 0.35 / this.scale) : 1; // on a large board
    for (const pen of pens) {
      if (pen.path !== "signs" || this.scale > 0.25) this.paint(pen.path ? edge[pen.path] ?? [] : [edge.line], { ...pen, width: bolder * pen.width });
    }
    this.context.globalAlpha = 1;
  }

  paintEdgeBadges(edge) {
    const shade = this.shown.edgeShades?.[edge.id];
    const badges = this.shown.edgeShades ? (shade?.text ? [[shade.text, shade.fill]] : []) : edge.badges;
    const height = this.scene.kind === "map" ? Math.min(32, this.atLeast(19, 11)) : Math.min(20, this.atLeast(14, 11));
    if (badges?.length && height * this.scale > 6) this.badges(badges, ...(edge.spot ?? pointsAlong(edge.line, [0.5])[0]), height);
  }

  paintPlace(place) {
    const [{ context, look, scene }, shade, outline] = [this, this.shadeOf(place), this.outline(place)];
    const pixels = place.size * this.scale;
    if (this.moved?.changed.includes(place.number)) this.paint(outline, { stroke: BOARD_MARKS.changed, width: this.atLeast(0.26 * place.size, 9), closed: true }, place);
    if (pixels > 20 && !scene.backdrop && place.mark !== "removed") this.paint(outline, { fill: look.colors.shadow }, { ...place, y: place.y + 0.035 * place.size });
    context.globalAlpha = scene.backdrop ? 0.7 : 1;
    this.paint(outline, { fill: this.lit.has(place.name) && !shade ? BOARD_MARKS.litPaper : shade?.fill ?? place.fill }, place);
    context.globalAlpha = 1;
    for (const [band, fill] of place.bands ?? []) this.paint([scene.outlines[band]], { fill }, place);
    const stands = place.mark || place.bold;
    const rim = { stroke: stands ? INK : look.colors.rim, width: place.mark ? 3.5 : stands ? 1.8 : 1, closed: true };
    this.paint(outline, { ...rim, dashes: place.mark === "removed" ? [3, 7] : [] }, place);
  }

  paintPieces(place) {
    if (this.shown.shades) return;
    for (const [layer, { owner }] of this.slotsOf(place)) {
      if (this.hasWedges) this.paint([this.scene.wedges[layer].outline], { fill: owner && this.seat(owner), stroke: this.look.colors.rim, width: 1, closed: true }, place);
      else if (owner && !this.isAwaited(place, owner, false)) this.figure(this.look.piece, owner, place);
    }
    if (this.hasWedges) this.paint([this.look.outlines.hub], { fill: this.look.colors.paper, stroke: this.look.colors.rim, width: 1 }, place);
  }

  paintRings(place) {
    const ring = (paths, stroke, width, grow = 1) => this.paint(paths, { stroke, width, closed: true }, { ...place, size: grow * place.size });
    const light = (paths) => [[INK, 0.15, 7], [BOARD_MARKS.lit, 0.1, 4.5]].forEach(([stroke, share, pixels]) => ring(paths, stroke, this.atLeast(share * place.size, pixels)));
    const outline = this.outline(place);
    if (place.held.owner) ring(outline, this.seat(place.held.owner), 0.09 * place.size);
    if (this.shadeOf(place)?.ring) ring(outline, INK, 0.06 * place.size, 1.08);
    if (this.traps.has(place.name)) ring(outline, BOARD_MARKS.lost, this.atLeast(0.05 * place.size, 2));
    const slots = this.slotsOf(place).map(([layer]) => layer).filter((layer) => this.lit.has(`${place.name}:${layer}`));
    if (this.lit.has(place.name) || (slots.length && !this.hasWedges)) light(outline);
    else if (slots.length) {
      // A wedge is small, and yellow is near a seat's colour, so its light is a tab outside the rim.
      const wedges = (layers) => layers.map((layer) => this.scene.wedges[layer].outline);
      const reach = 1 + this.atLeast(0.1 * place.size, 9) / (0.46 * place.size);
      this.paint(wedges(slots), { fill: BOARD_MARKS.lit, stroke: INK, width: this.atLeast(1.5, 1.2) }, { ...place, size: reach * place.size });
      this.paint(wedges(slots), { fill: BOARD_MARKS.litPaper }, place);
      this.paintPieces(place);
    }
    if (this.shown.picked?.place === place.name) ring(outline, BOARD_MARKS.picked, this.atLeast(0.07 * place.size, 3), 1.1);
  }

  paintWords(place) {
    const [{ x, y, size }, shade] = [place, this.shadeOf(place)];
    const pixels = size * this.scale;
    if (pixels < (place.side ? 0.6 : 1) * this.legible) return;
    const distance = pixels < NEAR_PIXELS ? "far" : "near";
    const spot = place.outline === "tile" ? "figure" : place.words.site ? "whole figure" : "low figure";
    const figure = shade?.text && ["", distance].includes(this.look.lettering[spot].seen) ? { [spot]: shade.text } : {};
    const owner = !shade && !this.hasWedges && this.slotsOf(place)[0]?.[1].owner;
    const ground = owner ? this.seat(owner) : shade?.fill ?? place.fill;
    for (const [name, text] of Object.entries({ ...place.words, ...figure })) {
      const lettering = this.look.lettering[name === "hub" && place.kind === "site" && !this.hasWedges ? "inside" : name];
      if ((lettering.seen && lettering.seen !== distance) || (lettering.yields && Object.keys(figure).length)) continue;
      if (lettering.outside) this.writeBeside(place, text, lettering);
      else {
        const color = owner ? inkOn(ground) : shade?.dark ? "#fff" : lettering.color;
        const look = { ...lettering, height: lettering.height * size, width: lettering.width * size, color, halo: this.scene.kind === "track" ? ground : undefined };
        this.write(text, x + lettering.x * size, y + lettering.y * size, look);
      }
    }
  }

  // These words grow on a small screen, but stay on the board.
  writeBeside({ x, y, size, side: [right, down] }, text, lettering) {
    const [height, lines] = [Math.min(1.7 * lettering.height, this.atLeast(lettering.height, 9.5)), text.split("\n")];
    this.setType(height, lettering.bold);
    const [half, rim] = [Math.max(...lines.map((line) => this.context.measureText(line).width)) / 2, 0.53 * size / Math.hypot(right, down)];
    const middle = Math.min(Math.max(x + right * (rim + half), this.scene.box[0] + half), this.scene.box[2] - half);
    this.write(text, middle, y + down * (rim + 0.54 * height * lines.length), { ...lettering, height, width: Infinity, halo: this.look.colors.mat });
  }

  // Where places are too small for their names, a few are named in larger type, about 100 pixels apart.
  paintMilestones() {
    const [[left, top, right, bottom], { names }] = [this.scene.box, this.scene];
    const stride = names.length * (100 / this.scale) ** 2 / ((right - left) * (bottom - top));
    const every = [5, 10, 20, 50, 100, 200, 500].find((round) => round >= stride) ?? 1000;
    for (const { name, site = name, number, kind, x, y, size, side } of this.places) {
      if (size * this.scale >= (side ? 0.6 : 1) * this.legible || (number % every && kind !== "goal")) continue;
      const [text, half] = [site.slice(0, 8), 3.6 * Math.min(site.length, 8) / this.scale];
      this.write(text, Math.min(Math.max(x, left + half), right - half), y, { height: 11 / this.scale, bold: true, halo: "#fff" });
    }
  }

  // Whether something of this seat is still gliding here, and will be alone when it lands.
  isAwaited({ number, held }, seat, isPawn) {
    const count = isPawn ? held.pawns.find(([own]) => own === seat)[1] : this.slotsOf({ held })[0][1].height;
    return this.glide < 1 && count < 2 && this.moved.moves.some((move) => move.to === number && move.seat === seat && move.isPawn === isPawn);
  }

  // Where one of the pawns on a place stands. On a small screen they grow, and may reach beyond it.
  stand({ x, y, size, kind, words }, at = 0, among = 1) {
    const spots = this.look.standing[among - 1] ?? this.look.standing.at(-1);
    const [right, feet, height] = spots[at % spots.length];
    const tall = Math.min(2 * size, this.atLeast(size * height, 20));
    return { x: x + right * tall / height, y: y + (feet + (kind === "site" && !words.site ? this.look.raised : 0)) * size, size: tall };
  }

  paintPawns(place) {
    const { x, y, size, caption, held: { pawns = [] } } = place;
    for (const [at, [seat, count]] of pawns.entries()) {
      if (!this.isAwaited(place, seat, true)) this.pawn(seat, count, this.stand(place, at, pawns.length));
    }
    if (pawns.length && caption && size * this.scale >= NEAR_PIXELS) {
      this.badges([[caption, ""]], x, y + this.look.caption.y * size, this.atLeast(this.look.caption.height * size, 12));
    }
  }

  paintBadges(place) {
    const { x, y, size, held, outline } = place;
    if (this.traps.has(place.name)) this.badges([["!", BOARD_MARKS.lost]], x + 0.36 * size, y - 0.4 * size, Math.min(size, this.atLeast(0.26 * size, 11)));
    const height = Math.min(0.45 * size, this.atLeast(0.24 * size, 11));
    if (height * this.scale < 5) return;
    for (const [layer, { owner, stack: [whole, short], badges }] of this.shown.shades ? [] : this.slotsOf(place)) {
      if (this.hasWedges) {
        const { spot: [right, down], initial } = this.scene.wedges[layer];
        const look = { height: 0.14 * size, color: owner ? inkOn(this.seat(owner)) : this.look.colors.quiet };
        if (look.height * this.scale > 7) this.write(initial, x + right * size, y + down * size, look);
        this.badges([...(short ? [[short, ""]] : []), ...badges], x + right * size, y + down * size, 0.7 * height);
      } else {
        this.badges([...(whole ? [[whole, ""]] : []), ...badges], x, y + (place.words.site ? 0 : 0.36) * size, 1.15 * height);
      }
    }
    const [right, down] = this.look.badges[outline];
    this.badges(held.badges, x + right * size, y + down * size, height);
  }
}

// The points at these shares of the length of a line.
function pointsAlong(line, shares) {
  const lengths = Array.from({ length: line.length / 2 - 1 }, (_, at) => Math.hypot(line[2 * at + 2] - line[2 * at], line[2 * at + 3] - line[2 * at + 1]));
  const total = lengths.reduce((sum, each) => sum + each, 0);
  return shares.map((share) => {
    let [left, at] = [share * total, 0];
    while (at < lengths.length - 1 && left > lengths[at]) left -= lengths[at++];
    return [0, 1].map((axis) => line[2 * at + axis] + (line[2 * at + 2 + axis] - line[2 * at + axis]) * left / (lengths[at] || 1));
  });
}
