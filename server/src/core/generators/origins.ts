// Maps places in a generated robots.txt to their source, and back.
import { isSpeltOut, type Origin, type Text } from '../code/text.ts';
import type { Position, Range } from '../syntax/edits.ts';
import type { Output } from './output.ts';

/** Returns the source range where a text starts, extended over the pieces that directly follow on the same line. */
function originOfText({ pieces }: Text): Origin | undefined {
  const visible = pieces.filter(({ text }) => text !== '');
  const [first, ...rest] = (visible.length > 0 ? visible : pieces).flatMap(({ origin }) => origin ?? []);
  if (!first) return undefined;
  let { end } = first;
  for (const next of rest) {
    // A gap of up to two characters is allowed, for the `${` before a value.
    const isNear = next.file === first.file && next.start >= end && next.start - end <= 2;
    if (isNear && !/[\r\n]/.test(next.file.text.slice(end, next.end))) end = next.end;
  }
  return { ...first, end };
}

/**
 * Returns the source code that produced a range. If the key and the value are written in different places, the value's
 * place is used.
 */
export function originOfRange({ file, lines }: Output, { start, end }: Range): Origin | undefined {
  const [line, text] = [file.lines[start.line], lines[start.line]];
  if (!line || !text) return undefined;
  const to = end.line === start.line ? end.character : line.text.length;
  const whole = originOfText(text.slice(start.character, to));
  if (start.character >= line.value.start || to < line.value.end) return whole;
  const value = originOfText(text.slice(line.value.start, to));
  const isTogether =
    whole && text.pieces[0] && isSpeltOut(text.pieces[0]) && whole.file === value?.file && whole.end === value.end;
  return isTogether ? whole : (value ?? whole);
}

/** Returns the source of a line's key: the option that produces the line, or the line's own text. */
export function originOfKey({ file, lines }: Output, index: number): Origin | undefined {
  const key = file.lines[index]?.key;
  const text = key && lines[index]?.slice(key.start, key.end);
  return text && originOfText(text);
}

/** The first place in the generated file that a character of the source turns into. */
export function generatedAt({ lines }: Output, uri: string, offset: number): Position | undefined {
  for (const [line, { pieces }] of lines.entries()) {
    let column = 0;
    for (const piece of pieces) {
      const { origin, text } = piece;
      if (origin?.file.uri === uri && origin.start <= offset && offset < origin.end && isSpeltOut(piece))
        return { line, character: column + offset - origin.start };
      column += text.length;
    }
  }
  return undefined;
}
