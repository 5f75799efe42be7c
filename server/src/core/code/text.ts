import { OverBudget } from './over-budget.ts';
import type { SourceFile } from './parse.ts';

/** A range of source code. */
export interface Origin {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

/** Returns the range of the first line, which is used for findings about a file as a whole. */
export function firstLineOf(file: SourceFile): Origin {
  return { file, start: 0, end: file.text.search(/[\r\n]|$/) };
}

export interface Piece {
  readonly text: string;
  readonly origin: Origin | undefined;
  /** Set only for a hole. It is the name of the unknown value. */
  readonly hole?: string;
}

/** A hole is represented by this one character, so that slicing and joining strings keep it in the right place. */
const HOLE = '\ufffc';

/** True if the piece's text appears in the source character for character. */
export function isSpeltOut({ text, origin }: Piece): boolean {
  return (
    origin !== undefined && origin.end - origin.start === text.length && origin.file.text.startsWith(text, origin.start)
  );
}

/** No robots.txt is as large as this. */
const MOST_PIECES = 400_000;
const MOST_CHARACTERS = 8 * 1024 * 1024;

function requireSmall(parts: readonly (Text | string)[]): void {
  let [pieces, characters] = [0, 0];
  for (const part of parts) {
    pieces += typeof part === 'string' ? 1 : part.pieces.length;
    characters += typeof part === 'string' ? part.length : part.value.length;
  }
  if (pieces > MOST_PIECES || characters > MOST_CHARACTERS) throw new OverBudget();
}

/** A string whose every piece remembers where in the source it was written. */
export class Text {
  readonly pieces: readonly Piece[];
  readonly value: string;

  constructor(pieces: readonly Piece[]) {
    this.pieces = pieces;
    this.value = pieces.map(({ text }) => text).join('');
  }

  static of(text: string, origin?: Origin): Text {
    return new Text([{ text, origin }]);
  }

  static hole(name: string, origin: Origin | undefined): Text {
    return new Text([{ text: HOLE, origin, hole: name }]);
  }

  static join(parts: readonly (Text | string)[]): Text {
    requireSmall(parts);
    return new Text(
      parts.flatMap((part) => (typeof part === 'string' ? { text: part, origin: undefined } : part.pieces)),
    );
  }

  get isKnown(): boolean {
    return this.pieces.every(({ hole }) => hole === undefined);
  }

  get origin(): Origin | undefined {
    return this.pieces.find(({ origin }) => origin)?.origin;
  }

  slice(from: number, to: number = this.value.length): Text {
    const pieces: Piece[] = [];
    let offset = 0;
    for (const piece of this.pieces) {
      const [start, end] = [Math.max(from - offset, 0), Math.min(to - offset, piece.text.length)];
      offset += piece.text.length;
      // An empty string keeps its place in the source too, as in `disallow: ''`.
      if (start >= end && !(piece.text === '' && from <= offset && offset <= to)) continue;
      const { origin } = piece;
      const cut =
        origin && isSpeltOut(piece) ? { ...origin, start: origin.start + start, end: origin.start + end } : origin;
      pieces.push({ ...piece, text: piece.text.slice(start, end), origin: cut });
    }
    return new Text(pieces);
  }

  /** Changes each known piece, which keeps its place in the source. */
  map(change: (text: string) => string): Text {
    return new Text(this.pieces.map((piece) => (piece.hole ? piece : { ...piece, text: change(piece.text) })));
  }

  /** Splits the text into lines, without their line breaks. */
  lines(): Text[] {
    const lines: Piece[][] = [[]];
    for (const piece of this.pieces) {
      const { origin, text } = piece;
      // This is asked once for the whole piece, which may have many thousands of lines.
      const from = origin && isSpeltOut(piece) ? origin.start : undefined;
      const part = (start: number, end: number): Piece[] => {
        const cut = origin && from !== undefined ? { ...origin, start: from + start, end: from + end } : origin;
        return start < end || text === '' ? [{ ...piece, text: text.slice(start, end), origin: cut }] : [];
      };
      let start = 0;
      for (const { 0: ending, index } of piece.text.matchAll(/\r\n?|\n/g)) {
        lines.at(-1)?.push(...part(start, index));
        lines.push([]);
        start = index + ending.length;
      }
      lines.at(-1)?.push(...part(start, text.length));
    }
    return lines.map((pieces) => new Text(pieces));
  }
}
