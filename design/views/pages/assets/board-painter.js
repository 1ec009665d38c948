"use strict";

// Paints one picture of a board: the whole of a track, or a map with all its layers or with one.
const BOARD_MARKS = { lit: "#ffd400", litPaper: "#fff6b8", picked: "#6a51a3", changed: "rgba(106, 81, 163, 0.4)", lost: "#c81e1e" };

class BoardPainter extends WordPainter {
  // `shown` is what the board was given to show. `layer` is null unless the layers lie side by side.
  // `glide` is how far the pawns that moved have come, from 0 to 1, and `seen` is the box that is in view.
  constructor(context, scale, board, { layer, glide, seen }) {
    super(context, board.scene.look, scale);
    Object.assign(this, { scene: board.scene, shown: board.shown, moved: board.moved?.[layer ?? 0], layer, glide });
    this.edges = board.edgesIn(layer);
    const [left, top, right, bottom] = seen;
    // A name beside a place may reach far to its side.
    const isInView = ({ x, y, size }) => x > left - 4 * size && x < right + 4 * size && y > top - size && y < bottom + size;
    this.places = board.placesIn(layer).filter(isInView);
    this.hasWedges = board.hasWedges;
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
    if (!shades) return null;
    const key = [name, site ?? name].find((each) => Object.hasOwn(shades, each));
    return key === undefined ? { fill: this.look.colors.paper } : shades[key];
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
      const lettering = { height: Math.min(30, (bottom - top) / 2), width: 0.9 * (right - left) };
      if (label) this.write(label, (left + right) / 2, (top + bottom) / 2, lettering);
    }
    const panes = this.layer === null ? scene.panes ?? [] : [{ title: scene.layers[this.layer], box: scene.box }];
    for (const { title, box: [left, top, right] } of panes.filter((pane) => pane.title)) {
      const height = Math.min(this.atLeast(20, 13), this.layer === null ? 40 : 0.09 * (right - left));
      this.write(title, (left + right) / 2, top - 0.7 * height, { height, width: right - left, bold: true });
    }
  }

  paintEdge(edge) {
    const { marked, picked, edgeShades } = this.shown;
    const pens = edge.pens ?? this.look.edges[edge.style];
    const shade = edgeShades?.[edge.id];
    const width = edge.rails ? 14 : pens[0].width;
    const glow = (stroke, more, pixels) => this.paint([edge.line], { stroke, width: width + this.atLeast(more, pixels) });
    if (this.moved?.claimed.includes(edge.id)) glow(BOARD_MARKS.changed, 20, 10);
    if ([edge.id ?? edge.name, edge.name].includes(picked?.edge)) {
      glow(BOARD_MARKS.picked, 10, 8);
    } else if (marked?.edges?.includes(edge.id)) {
      glow(INK, 13, 11);
      glow(BOARD_MARKS.lit, 10, 8);
    }
    if (shade && this.scene.kind === "map") {
      this.paint([edge.line], { stroke: this.look.colors.quiet, width: 6 + 12 * shade.strength });
      this.paint([edge.line], { stroke: shade.fill, width: 4 + 12 * shade.strength });
      this.paint(edge.head ?? [], { fill: this.look.colors.quiet });
      return;
    }
    // On a photo, the roads are already drawn.
    this.context.globalAlpha = this.scene.backdrop && edge.style === "track" ? 0.35 : 1;
    const bolder = edge.style && !(edge.style in this.look.levels) ? Math.max(1, 0.35 / this.scale) : 1; // on a large board
    for (const pen of pens) {
      if (pen.path === "signs" && this.scale <= 0.25) continue;
      this.paint(pen.path ? edge[pen.path] ?? [] : [edge.line], { ...pen, width: bolder * pen.width });
    }
    this.context.globalAlpha = 1;
  }

  paintEdgeBadges(edge) {
    const shade = this.shown.edgeShades?.[edge.id];
    const badges = this.shown.edgeShades ? (shade?.text ? [[shade.text, shade.fill]] : []) : edge.badges;
    const height = this.scene.kind === "map" ? Math.min(32, this.atLeast(19, 11)) : Math.min(20, this.atLeast(14, 11));
    if (badges?.length && height * this.scale > 6) this.badges(badges, ...(edge.spot ?? pointAlong(edge.line, 0.5)), height);
  }

  paintPlace(place) {
    const { context, look, scene } = this;
    const [shade, outline] = [this.shadeOf(place), this.outline(place)];
    if (this.moved?.changed.includes(place.number)) {
      this.paint(outline, { stroke: BOARD_MARKS.changed, width: this.atLeast(0.26 * place.size, 9), closed: true }, place);
    }
    if (place.size * this.scale > 20 && !scene.backdrop && place.mark !== "removed") {
      this.paint(outline, { fill: look.colors.shadow }, { ...place, y: place.y + 0.035 * place.size });
    }
    context.globalAlpha = scene.backdrop ? 0.7 : 1;
    this.paint(outline, { fill: this.lit.has(place.name) && !shade ? BOARD_MARKS.litPaper : shade?.fill ?? place.fill }, place);
    context.globalAlpha = 1;
    for (const [band, fill] of place.bands ?? []) this.paint([scene.outlines[band]], { fill }, place);
    let rim = place.bold ? { stroke: INK, width: 1.8 } : { stroke: look.colors.rim, width: 1 };
    if (place.mark) rim = { stroke: INK, width: 3.5, dashes: place.mark === "removed" ? [3, 7] : [] };
    this.paint(outline, { ...rim, closed: true }, place);
  }

  paintPieces(place) {
    if (this.shown.shades) return;
    const rim = { stroke: this.look.colors.rim, width: 1, closed: true };
    for (const [layer, { owner }] of this.slotsOf(place)) {
      if (this.hasWedges) this.paint([this.scene.wedges[layer].outline], { ...rim, fill: owner && this.seat(owner) }, place);
      else if (owner && !this.isAwaited(place, owner, false)) this.figure(this.look.piece, owner, place);
    }
    if (this.hasWedges) this.paint([this.look.outlines.hub], { ...rim, fill: this.look.colors.paper }, place);
  }

  paintRings(place) {
    const { size } = place;
    const ring = (stroke, width, grow = 1) => this.paint(this.outline(place), { stroke, width, closed: true }, { ...place, size: grow * size });
    if (place.held.owner) ring(this.seat(place.held.owner), 0.09 * size);
    if (this.shadeOf(place)?.ring) ring(INK, 0.06 * size, 1.08);
    if (this.traps.has(place.name)) ring(BOARD_MARKS.lost, this.atLeast(0.05 * size, 2));
    const litLayers = this.slotsOf(place).map(([layer]) => layer).filter((layer) => this.lit.has(`${place.name}:${layer}`));
    if (this.lit.has(place.name) || (litLayers.length && !this.hasWedges)) {
      ring(INK, this.atLeast(0.15 * size, 7));
      ring(BOARD_MARKS.lit, this.atLeast(0.1 * size, 4.5));
    } else if (litLayers.length) {
      // A wedge is small, and yellow is near a seat's colour, so its light is a tab outside the rim.
      const wedges = litLayers.map((layer) => this.scene.wedges[layer].outline);
      const tab = { ...place, size: size + this.atLeast(0.1 * size, 9) / 0.46 };
      this.paint(wedges, { fill: BOARD_MARKS.lit, stroke: INK, width: this.atLeast(1.5, 1.2) }, tab);
      this.paint(wedges, { fill: BOARD_MARKS.litPaper }, place);
      this.paintPieces(place);
    }
    if (this.shown.picked?.place === place.name) ring(BOARD_MARKS.picked, this.atLeast(0.07 * size, 3), 1.1);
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
    if (this.traps.has(place.name)) {
      this.badges([["!", BOARD_MARKS.lost]], x + 0.36 * size, y - 0.4 * size, Math.min(size, this.atLeast(0.26 * size, 11)));
    }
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
